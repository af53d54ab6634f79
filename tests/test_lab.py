"""`python -m facetop.lab` lists the developers' commands, and loads only the one that is asked for."""

from pathlib import Path

import pytest

from facetop.lab.__main__ import main
from facetop.lab.commands import COMMANDS
from tests.kit import python

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_its_own_help(name, capsys):
    with pytest.raises(SystemExit) as stopped:
        main([name, "--help"])
    assert stopped.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: python -m facetop.lab {name}")


def test_the_list_of_commands_loads_no_library():
    ran = python("-X", "importtime", "-m", "facetop.lab", "--help")
    assert ran.status == 0 and all(name in ran.out for name in COMMANDS)
    assert "numpy" not in ran.err and "PySide6" not in ran.err


def test_an_unknown_command_is_refused(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["fit-modle"])
    assert stopped.value.code == 2 and "fit-model" in capsys.readouterr().err


def test_scripts_holds_only_what_users_run():
    assert {path.stem for path in ROOT.glob("scripts/*.py")} == {
        "compare_classifiers",
        "evaluate",
        "record",
        "train",
    }
