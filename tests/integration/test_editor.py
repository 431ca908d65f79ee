"""clangd on the lessons that use Thrust and CUB, whose headers ask most of common/editor."""

import shutil

import pytest

from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS
from support.commands import clinic, run


@pytest.mark.skipif(not shutil.which("clangd"), reason="clangd is not installed")
@pytest.mark.parametrize(
    ("name", "file"), [("thrust-raw-pointer", "offsets.cu"), ("cub-operator-removed", "peaks.cu")]
)
def test_clangd_finds_no_error_in_the_fix(tmp_path, toolchain, name, file):
    lesson = Gallery(LESSONS).lesson(name)
    clinic("start", tmp_path, name, "--toolkit", toolchain.toolkit.nvcc)
    source = tmp_path / lesson.chapter / name / file
    source.write_bytes(lesson.files("fixed")[file])
    report = run("clangd", f"--check={source}", "--check-lines=1").stderr
    assert "All checks completed, 0 errors" in report
