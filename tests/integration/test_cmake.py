"""The top-level CMake project, and through it the unit tests of common/."""

import re
import sys
from pathlib import Path

import pytest

from clinic.toolchain.host import find_cmake
from support.commands import NO_GPU, copy_checkout, copy_variant, run


def test_cmake_builds_common_and_the_fixes_and_ctest_tests_both_variants(tmp_path):
    if (tools := find_cmake()) is None:
        pytest.skip("CMake or Ninja is not installed")
    checkout = copy_checkout(tmp_path / "a checkout", ["link-order", "printf-undefined"])
    # One shared checker shows that they are built; test_gallery.py builds them all.
    for checker in (checkout / "common/checkers").glob("*.cpp"):
        if checker.stem not in ("scale", "report_negative"):
            checker.unlink()
    folders = (Path(sys.executable).parent, tools.cmake.parent, tools.ninja.parent)
    env = NO_GPU | {"PATH": ":".join(map(str, (*folders, run("printenv", "PATH").stdout.strip())))}

    def succeed(*command):
        done = run(*command, cwd=checkout, env=env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    succeed("cmake", "--preset", "default")
    assert "warning" not in succeed("cmake", "--build", "build")
    assert (checkout / "build/lessons/link-order/app").is_file()
    assert (checkout / "build/common/check_scale").is_file()

    assert (
        len(
            re.findall(
                r"common/\w+ \.+ +Passed", succeed("ctest", "--preset", "default", "-L", "common")
            )
        )
        >= 6
    )
    linking = succeed("ctest", "--preset", "default", "-L", "linking")
    assert re.search(r"link-order/broken \.+ +Passed", linking)
    assert re.search(r"link-order/fixed \.+\*+Skipped", linking)
    assert "printf-undefined" not in linking

    copy_variant(checkout / "lessons/linking/link-order", "fixed", "broken")
    assert (
        run("ctest", "--preset", "default", "-L", "linking", cwd=checkout, env=env).returncode != 0
    )
