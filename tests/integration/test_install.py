"""The clinic installed outside a checkout, with the lessons inside the package."""

import json
import os
import re
import shutil
import sys

import pytest

from clinic.paths import ROOT
from support.commands import clinic, edit, run, verify

pytestmark = pytest.mark.online
OUTSIDE = {"PYTHONPATH": None, "PIP_CONSTRAINT": ROOT / "constraints.txt"}


def succeed(*command, **options):
    done = run(*command, **{"env": OUTSIDE} | options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of this tree as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("tools", "common", "lessons"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "test")):
        succeed(*git, *step)
    return copy


@pytest.fixture
def venv(tmp_path):
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_clinic_works(source, repository, venv, tmp_path, device):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        succeed(venv / "bin/pip", "wheel", "--no-deps", "-w", tmp_path, repository)
        (package,) = tmp_path.glob("*.whl")
    succeed(venv / "bin/pip", "install", package)
    (data,) = venv.glob("lib/*/site-packages/clinic/data")
    wanted = succeed("git", "-C", repository, "ls-files", "common", "lessons").splitlines()
    assert [name for name in wanted if not (data / name).is_file()] == []

    installed = {"command": (venv / "bin/clinic",), "env": OUTSIDE}
    work = tmp_path / "work"
    assert clinic("start", work, **installed).returncode == 0
    done = clinic("check", "-C", work, "link-order", **installed)
    assert done.returncode == 1
    assert "still the same bug" in done.stdout
    edit(work / "linking/link-order/Makefile", "$(LDLIBS) $^", "$^ $(LDLIBS)")
    (result,) = json.loads(clinic("check", "-C", work, "link-order", "--json", **installed).stdout)[
        "results"
    ]
    assert result["state"] == ("solved" if device.state.gpu else "unchecked")

    status, results = verify("link-order", **installed)
    assert status == 0
    assert results["link-order/broken"]["reproduced"]

    assert clinic("site", tmp_path / "site", **installed).returncode == 0
    assert "link-order" in (tmp_path / "site/index.html").read_text()


def test_the_notebook_goes_from_nothing_to_a_first_repair(repository, venv, tmp_path, device):
    succeed(venv / "bin/pip", "install", "nbclient", "ipykernel")
    notebook = shutil.copy(ROOT / "docs/first-lesson.ipynb", tmp_path)
    env = OUTSIDE | {
        "CLINIC_SOURCE": repository.as_uri(),
        "PATH": f"{venv / 'bin'}:{os.environ['PATH']}",
        "IPYTHONDIR": tmp_path / "ipython",
        "JUPYTER_DATA_DIR": tmp_path / "jupyter",
    }
    succeed(venv / "bin/jupyter-execute", "--inplace", notebook, env=env, cwd=tmp_path)
    cells = json.loads((tmp_path / "first-lesson.ipynb").read_text())["cells"]
    text = "".join(
        "".join(out.get("text", "")) for each in cells for out in each.get("outputs", [])
    )
    text = " ".join(re.sub(r"\x1b\[[\d;]*m", "", text).split())
    assert 'still the same bug: audit.cu(6): error: identifier "printf" is undefined' in text
    assert "Hint 1 of 3" in text
    assert ("1 solved, 0 unchecked" if device.state.gpu else "0 solved, 1 unchecked") in text
    assert list(venv.glob("lib/*/site-packages/clinic/data"))
