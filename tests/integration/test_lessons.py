"""A test for each variant of each lesson. Select with `-k ID` or `-k CHAPTER`."""

import pytest

from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS
from clinic.report.model import wants_gpu
from clinic.report.summary import failure_lines
from clinic.results import FAILING
from clinic.verify.lesson import prove

CELLS = [
    pytest.param(lesson, variant, id=f"{lesson.chapter}/{lesson.id}/{variant}")
    for lesson in Gallery(LESSONS).lessons()
    for variant in lesson.variants
]


@pytest.mark.parametrize(("lesson", "variant"), CELLS)
def test_lesson(lesson, variant, device, options, lack_of_gpu):
    result = prove(device, lesson, variant, options)
    if result.verdict in FAILING:
        pytest.fail("\n".join((result.verdict, *failure_lines(result))), pytrace=False)
    assert not result.warnings
    if wants_gpu(result):
        lack_of_gpu(f"not-run: {result.reason}")
    if result.verdict != "ok":
        pytest.skip(f"{result.verdict}: {result.reason}")
