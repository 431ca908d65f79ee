"""Each subcommand is found when it is asked for, and imported only then."""

import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from clinic.cli.subcommands import SUBCOMMANDS, make_app
from clinic.paths import ROOT


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_a_subcommand_has_its_help(name):
    words = [*name.split(), "--help"]
    result = CliRunner().invoke(make_app(words), words)
    assert result.exit_code == 0
    assert SUBCOMMANDS[name] in " ".join(result.output.split())


def test_the_version_is_the_changelogs_newest():
    newest = re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text())[1]
    result = CliRunner().invoke(make_app(["--version"]), ["--version"])
    assert (result.exit_code, result.output) == (0, f"clinic {newest}\n")


def test_help_describes_the_arguments():
    words = ["class", "override", "--help"]
    output = " ".join(CliRunner().invoke(make_app(words), words).output.split())
    assert "POINTS The score, or none to undo." in output


def test_the_list_of_subcommands_is_not_cut_short():
    output = " ".join(CliRunner().invoke(make_app([]), ["--help"]).output.split())
    assert SUBCOMMANDS["doctor"] in output


@pytest.mark.parametrize(
    ("word", "slow"),
    [
        ("--help", {"msgspec", "rich"}),
        ("list", {"rich", "clinic.devices"}),
        ("explain", {"rich", "clinic.report"}),
        ("hint", {"prompt_toolkit", "jinja2", "markdown_it", "clinic.devices"}),
    ],
)
def test_a_quick_subcommand_imports_nothing_slow(word, slow):
    script = (
        "import sys; from clinic.cli.subcommands import make_app; "
        f"make_app([{word!r}]); print(*sys.modules)"
    )
    imported = subprocess.check_output(
        [sys.executable, "-c", script], cwd=ROOT / "tools", text=True
    )
    assert not slow & set(imported.split())
