"""A gallery for the tests of pages: real lessons, and one that is full of things like markup."""

import shutil

from msgspec.structs import replace

from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS
from clinic.report.model import Entry, Report
from clinic.report.records import Records
from clinic.stored import to_json
from support.commands import copy_lesson, edit

MARKUP = "k<<<1, 1>>>(); </pre></script><script>window.ran = 1</script><img src=x> &amp;"
REAL = ("link-order", "missing-cudart", "beamformer")
PAGE = f"""# A title

## Symptom

It says {MARKUP.replace("&", "&amp;")}

<script>window.ran = 1</script>

<!-- recorded -->
<!-- /recorded -->

## Cause

A copy. See [a lesson](../../linking/link-order/README.md#cause), [a chapter](../../linking),
[a note](../../notes/driver-too-old/README.md), [a header](../../../common/include/clinic/io.hpp),
[the fix](fixed/main.cpp), [no page](../absent/README.md) and
[a private file](../../../private.txt).
"""


def small_gallery(folder):
    """Two records, made up for host-scale, whose wording alone differs between them."""
    for name in REAL:
        copy_lesson(folder, name)
    shutil.copytree(LESSONS / "notes/driver-too-old", folder / "notes/driver-too-old")
    (folder.parent / "private.txt").write_text("not for the web")
    lesson = copy_lesson(folder, "host-scale")
    (lesson / "README.md").write_text(PAGE)
    edit(lesson / "lesson.toml", "A loop scales copies", MARKUP)
    edit(lesson / "lesson.toml", "The output is the input.", MARKUP)
    for variant in ("broken", "fixed"):
        (lesson / variant / "extra.cu").write_text(f"{MARKUP} {variant}\n")
    current = Gallery(folder).lesson("host-scale").inputs_hash
    real = Records(Gallery(LESSONS)).runs[-1]
    (folder / "records").mkdir()
    for toolkit, said in (("1.0.0", "old words"), ("2.0.0", "new words")):
        diagnostic = f"```\n{MARKUP}\n{said}"
        bug = Entry("host-scale", "broken", "ok", "output", diagnostic=diagnostic)
        results = (
            replace(bug, reproduced=True, inputs_hash=current),
            Entry("host-scale", "fixed", "ok", inputs_hash=current),
            *(each for each in real.results if each.lesson in REAL),
        )
        report = Report(runs=(replace(real, toolkit=toolkit, results=results),))
        (folder / "records" / f"{toolkit}.json").write_bytes(to_json(report))
    return folder
