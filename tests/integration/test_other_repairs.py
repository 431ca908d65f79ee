"""Any valid repair passes: those of other_repairs.toml, none of which is the reference fix."""

import msgspec
import pytest

from clinic.devices.device import Trial, missing_to_build
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import code_of, handout_files
from clinic.judge.file_checks import refusals
from clinic.paths import LESSONS, ROOT
from clinic.verify.lesson import facts_of
from clinic.verify.repair import assess_repair, bugs_here

GALLERY = Gallery(LESSONS)
SOURCE = ROOT / "tests/other_repairs.toml"
REPAIRS = {
    f"{lesson}.{name}": repair
    for lesson, repairs in msgspec.toml.decode(SOURCE.read_bytes()).items()
    for name, repair in repairs.items()
}


def repaired(name):
    """The lesson, and its broken files after that repair."""
    lesson, repair = GALLERY.lesson(name.partition(".")[0]), REPAIRS[name]
    assert repair.keys() <= {"rename", "delete", "write", "edit"}
    files = handout_files(lesson, "broken", "../../common")
    for old, new in repair.get("rename", {}).items():
        files[new] = files.pop(old)
    for file in repair.get("delete", ()):
        del files[file]
    files |= {file: text.encode() for file, text in repair.get("write", {}).items()}
    for file, old, new in repair.get("edit", ()):
        assert files[file].count(old.encode()) == 1, f"{file} must have {old!r} exactly once"
        files[file] = files[file].replace(old.encode(), new.encode())
    return lesson, files


@pytest.mark.parametrize("name", REPAIRS)
def test_it_applies_and_is_neither_refused_nor_one_of_our_variants(name):
    lesson, files = repaired(name)
    assert list(refusals(files, lesson.files("broken"), lesson.manifest.locked)) == []
    assert code_of(files) != code_of(lesson.files("broken"))
    assert code_of(files) != code_of(lesson.files("fixed"))


@pytest.mark.usefixtures("sanitizer")
@pytest.mark.parametrize("name", REPAIRS)
def test_it_is_solved(machine, name):
    lesson, files = repaired(name)
    if not bugs_here(lesson, facts_of(machine)):
        pytest.skip("this toolkit and GPU do not have the bug, so no repair can be told")
    needs = Trial(files, b"", lesson.manifest.needs, lesson.manifest.min_arch)
    if missing := missing_to_build(machine, needs):
        pytest.skip(missing.reason)
    assessment = assess_repair(machine, lesson, files)
    assert assessment.state == "solved", assessment
