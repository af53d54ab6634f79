"""No module of facetop imports itself through others, even inside a function or under TYPE_CHECKING."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def check_acyclic(package):
    """Raise CycleError, which lists the modules, if the package's imports form a cycle."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()


def test_facetop_has_no_import_cycle():
    check_acyclic("facetop")


@pytest.mark.parametrize("block", ["if True:", "if TYPE_CHECKING:", "def later():"])
def test_a_cycle_is_found(tmp_path, monkeypatch, block):
    package = tmp_path / "cyclic"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "first.py").write_text("import cyclic.second\n")
    (package / "second.py").write_text("import cyclic.third\n")
    (package / "third.py").write_text(f"from typing import TYPE_CHECKING\n{block}\n    import cyclic.first\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CycleError, match=r"cyclic\.third"):
        check_acyclic("cyclic")
