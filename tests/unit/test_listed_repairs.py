"""What can be said of our own fixes, and of the listed repairs, without building them."""

import pytest

from clinic.gallery.handout import code_of
from clinic.judge.file_checks import refuse
from clinic.judge.repair import Repair
from clinic.judge.verdict import judge
from clinic.results import BUILD_STAGES, Missing, Outcome
from support.repairs import GALLERY, RIGHT, WRONG, repaired


@pytest.mark.parametrize("name", RIGHT | WRONG)
def test_it_applies_and_is_neither_refused_nor_one_of_our_variants(name):
    lesson, files = repaired(name)
    assert refuse(files, lesson.files("broken"), lesson.manifest.locked) is None
    assert code_of(files) != code_of(lesson.files("broken"))
    assert code_of(files) != code_of(lesson.files("fixed"))


def test_no_right_repair_is_taken_for_deleting_the_work():
    fixes = [(lesson, lesson.files("fixed")) for lesson in GALLERY.lessons()]
    unpaid = []
    for lesson, files in [*fixes, *map(repaired, RIGHT)]:
        bug = next(each for each in lesson.expectations["broken"] if not each.absent)
        known = {"original": lesson.files("broken"), "manifest": lesson.manifest, "bugs": (bug,)}
        repair = Repair(files=files, toolkit="13.0", has_gpu=False, **known)
        built = Outcome((*BUILD_STAGES, "load"), missing=Missing("gpu", ""), log=" ".join(files))
        if bug.stage in built.passed and judge(repair, built).earned != "load":
            unpaid.append(lesson.id)
    assert unpaid == []
