import json

import pytest

from clinic.toolchain.doctor import check_driver, check_gpu
from clinic.toolchain.gpu import Gpu, GpuState
from support.commands import NO_GPU, clinic


def test_doctor_reports_each_part_and_what_to_do_without_a_gpu(toolchain):
    done = clinic("doctor", "--json", env=NO_GPU)
    checks = {each["name"]: each for each in json.loads(done.stdout)["checks"]}
    assert done.returncode == 0
    assert {"toolkit", "host compiler", "driver", "gpu", "sanitizer"} <= set(checks)
    assert str(toolchain.compiler) in checks["host compiler"]["found"]
    assert checks["gpu"]["status"] == "limited"
    assert "not-run" in checks["gpu"]["advice"]


def test_a_host_compiler_that_nvcc_cannot_use_is_named(tmp_path):
    compiler = tmp_path / "g++"
    compiler.write_text('#!/bin/sh\nexec g++ -nostdinc++ "$@"\n'.replace("g++", "/usr/bin/g++", 1))
    compiler.chmod(0o755)
    done = clinic("doctor", "--host-compiler", compiler)
    assert done.returncode == 3
    assert "cannot build a small program" in done.stdout
    assert "--host-compiler" in done.stdout


@pytest.mark.parametrize(
    ("toolkit", "driver", "status", "advice"),
    [
        ("13.0.88", "12.4", "limited", "clinic toolkit install 12.4"),
        ("13.2.51", "13.0", "ok", "PTX alone does not"),
        ("12.9.86", "13.0", "ok", ""),
    ],
)
def test_toolkit_against_driver(toolkit, driver, status, advice):
    check = check_driver(toolkit, GpuState(None, driver))
    assert check.status == status
    assert advice in check.advice if advice else not check.advice


def test_a_gpu_older_than_the_lessons_or_newer_than_the_toolkit():
    assert check_gpu(GpuState(Gpu("Old", "6.1", False), "12.4"), "sm_61").status == "limited"
    assert "newer one" in check_gpu(GpuState(Gpu("New", "12.0", False), "13.0"), "sm_90").advice
