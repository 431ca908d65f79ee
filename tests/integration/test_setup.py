"""A fresh machine: Python, g++ and make, and nothing else."""

import os
import socket
import sys
from pathlib import Path

import pytest

from support.commands import clinic, copy_checkout, run, verify


@pytest.fixture
def bare(tmp_path):
    """An environment in which there is no nvcc, CMake or Ninja to be found."""
    tools = tmp_path / "bin"
    tools.mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("nvcc", "cmake", "ninja"):
            (tools / program.name).symlink_to(program)
    return {
        "PATH": tools,
        "CUDA_HOME": None,
        "CUDA_PATH": None,
        "CLINIC_NO_SYSTEM_SEARCH": "1",
        "CLINIC_DATA": tmp_path / "my data, here",
        "CLINIC_CACHE": tmp_path / "cache",
    }


@pytest.fixture
def offline():
    """Sends every request to a port of our own that accepts nothing."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        names = ("http_proxy", "https_proxy", "all_proxy")
        yield (
            {case(name): proxy for name in names for case in (str.lower, str.upper)}
            | {"no_proxy": None, "NO_PROXY": None, "PIP_FIND_LINKS": None}
        )


@pytest.fixture
def fresh_clinic(tmp_path):
    """The launcher of a new checkout, under a Python that has no packages."""
    python = Path(
        sys.base_prefix, "bin", f"python{sys.version_info.major}.{sys.version_info.minor}"
    )
    assert run(python, "-m", "venv", "--without-pip", tmp_path / "python").returncode == 0
    checkout = copy_checkout(
        tmp_path / "a checkout, new", ["link-order", "cmake-target-as-variable"]
    )
    return (tmp_path / "python/bin/python", checkout / "clinic")


def test_with_no_network_the_missing_packages_are_named(fresh_clinic, bare, offline):
    done = clinic("list", command=fresh_clinic, env=bare | offline | {"PYTHONPATH": None})
    assert done.returncode == 3
    for name in ("msgspec", "typer", "cmake", "py-rattler", "network"):
        assert name in done.stderr


def test_with_no_nvcc_and_no_network_the_toolkit_is_named(bare, offline):
    pytest.importorskip("rattler")
    done = clinic("verify", "linking", env=bare | offline)
    assert done.returncode == 3
    assert "There is no nvcc" in done.stderr
    assert "conda-forge cannot be reached" in done.stderr
    assert "No toolkit was found" in clinic("toolkit", "list", env=bare).stdout


def test_doctor_with_no_nvcc_says_how_to_get_one(bare):
    done = clinic("doctor", env=bare)
    assert done.returncode == 3
    assert "clinic toolkit install" in done.stdout


@pytest.mark.online
def test_one_command_sets_up_a_fresh_machine(fresh_clinic, bare):
    env = bare | {"PYTHONPATH": None}
    status, results = verify(command=fresh_clinic, env=env)
    assert status == 0
    assert all(each["reproduced"] or each["built"] for each in results.values())
    assert len(results) == 4

    (version,) = filter(lambda name: name[0] != ".", os.listdir(bare["CLINIC_DATA"] / "toolkits"))  # noqa: PTH208
    assert clinic("toolkit", "remove", version, command=fresh_clinic, env=env).returncode == 0
    assert "No toolkit" in clinic("toolkit", "list", command=fresh_clinic, env=env).stdout
