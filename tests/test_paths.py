import os
from pathlib import Path

import pytest

from facetop import paths
from facetop.errors import FacetopError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and permissions")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a").write_text("old")
    return tmp_path / "a"


def write(path):
    with paths.replacing(path) as scratch:
        scratch.write_text("new")


def test_a_write_that_stops_half_way_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt), paths.replacing(old) as scratch:
        scratch.write_text("ne")
        raise KeyboardInterrupt
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_a_file_that_another_program_holds_is_explained(old, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(FacetopError, match=r"Access is denied\. Close it elsewhere"):
        write(old)
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@posix
def test_a_link_is_followed_and_a_private_file_stays_private(old, tmp_path):
    old.chmod(0o600)
    (tmp_path / "link").symlink_to(old)
    write(tmp_path / "link")
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o600)
    assert (tmp_path / "link").is_symlink()


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FacetopError, match="a folder or a device"):
        write(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()
