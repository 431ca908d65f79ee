"""The verdicts do not depend on paths, on the locale, or on a conda environment."""

import os
import shutil
import sys

import pytest

from clinic.toolchain.conda import Order, fetch
from support.commands import copy_checkout, run, verify

NAMES = ["printf-undefined", "link-order", "cmake-target-as-variable"]
GERMAN = {"LANGUAGE": "de", "LANG": "de_DE.UTF-8", "LC_ALL": "C.UTF-8"}


def verdicts(*arguments, **options):
    status, results = verify(*arguments, **options)
    return status, {
        name: (each["verdict"], each["stage"], each["reason"]) for name, each in results.items()
    }


def by_hand(tmp_path, toolchain, name, env):
    (folder,) = copy_checkout(tmp_path / "by-hand", [name]).glob(f"lessons/*/{name}/broken")
    return run("make", f"NVCC={toolchain.toolkit.nvcc}", cwd=folder, env=env)


def test_from_a_path_with_a_space_a_comma_and_a_dollar(tmp_path):
    awkward = tmp_path / "my lessons, $new"
    copy_checkout(awkward, NAMES)
    (awkward / "tmp").mkdir()
    env = {"CLINIC_CACHE": awkward / "cache", "TMPDIR": awkward / "tmp"}
    assert verdicts(env=env, command=(sys.executable, awkward / "clinic")) == verdicts(*NAMES)


def test_under_a_german_locale(tmp_path, toolchain):
    if "Fehler" not in by_hand(tmp_path, toolchain, "link-order", GERMAN).stderr:
        pytest.skip("this machine's make has no German messages")
    status, results = verify("link-order", "--no-cache", env=GERMAN)
    assert (status, results["link-order/broken"]["verdict"]) == (0, "ok")
    assert results["link-order/broken"]["diagnostic"].endswith("Error 1")


def test_with_what_an_activated_conda_environment_sets(tmp_path, toolchain):
    prefix = tmp_path / "env"
    (prefix / "conda-meta").mkdir(parents=True)
    (prefix / "bin").mkdir()
    # As conda's does, this g++ finds CUDA's libraries unasked.
    lib = toolchain.toolkit.lib
    (prefix / "bin/g++").write_text(
        f'#!/bin/sh\nexec {shutil.which("g++")} "$@" -L{lib} -lcudart\n'
    )
    (prefix / "bin/g++").chmod(0o755)
    env = {
        "CONDA_PREFIX": prefix,
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "CXX": prefix / "bin/g++",
        "NVCC_PREPEND_FLAGS": "-include cstdio",
        "LDFLAGS": f"-L{lib}",
        "LIBRARY_PATH": f"{lib}/stubs",
        "LD_LIBRARY_PATH": f"{lib}/stubs:{os.environ.get('LD_LIBRARY_PATH', '')}",
    }
    for name in NAMES[:2]:
        assert by_hand(tmp_path / name, toolchain, name, env).returncode == 0, (
            "it must hide the bug"
        )
    assert verdicts(*NAMES[:2], "--no-cache", env=env) == verdicts(*NAMES[:2])


@pytest.mark.online
def test_with_the_nvcc_and_the_gcc_of_a_real_conda_environment(tmp_path):
    packages = ("cuda-version=12.9", "cuda-nvcc", "cuda-cudart-dev", "gxx=14")
    fetch(Order("an environment", tmp_path / "env", packages))
    env = {"PATH": f"{tmp_path}/env/bin:{os.environ['PATH']}", "CONDA_PREFIX": tmp_path / "env"}
    status, results = verify("missing-cudart", "host-compiler-not-found", env=env)
    assert status == 0
    assert all(each["reproduced"] or each["built"] for each in results.values())
