"""What is said of a repair, as far as that needs no GPU."""

import pytest

from clinic.devices.device import Job
from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.gallery.lesson import read_lesson
from clinic.paths import LESSONS
from clinic.report.reasons import diagnostic, repair_reason
from clinic.results import KnownBug
from clinic.verify.repair import is_unchanged, verify_repair
from support.commands import HOST_LESSON, copy_lesson, edit

HOST = read_lesson(HOST_LESSON)
GALLERY = Gallery(LESSONS)
LOOP = b"for (float value : values) value *= factor;"


def with_loop(loop):
    files = HOST.files("broken")
    return files | {"main.cpp": files["main.cpp"].replace(LOOP, loop)}


@pytest.mark.parametrize(
    ("loop", "finding", "words"),
    [
        (LOOP + b" // Hm.", "same-fault", "still the same bug: y[0] is "),
        (b"for (float v : valus) {}", "different-error", "now, at compile: main.cpp:8:"),
        (b'fputs("gave up\\n", stderr); exit(1);', "different-error", "now, at run: gave up"),
        (b"for (auto& v : values) v += factor;", "wrong-answer", ", expected "),
        (b'puts("check: pass"); return 0;', "wrong-answer", "y was not written"),
        (b"for (size_t i = values.size(); i--;) values[i] *= factor;", "solved", "right"),
        ("\N{NO-BREAK SPACE}".encode() + LOOP, "bad-files", "main.cpp:8 has a non-breaking space"),
        ("for (auto& v : values) v *= factor; //\N{NO-BREAK SPACE}.".encode(), "solved", "right"),
    ],
)
def test_it_says_which_it_is(device, loop, finding, words):
    result = verify_repair(device, HOST, with_loop(loop))
    assert (result.category, words in repair_reason(result)) == (finding, True), result


def test_each_check_has_fresh_inputs(device):
    reasons = {repair_reason(verify_repair(device, HOST, HOST.files("broken"))) for _ in range(2)}
    assert len(reasons) == 2


def test_crlf_and_a_bom_change_nothing(device):
    def from_windows(files):
        return {k: b"\xef\xbb\xbf" + v.replace(b"\n", b"\r\n") for k, v in files.items()}

    assert verify_repair(device, HOST, from_windows(HOST.files("fixed"))).state == "solved"
    assert is_unchanged(HOST, from_windows(HOST.files("broken")))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("main.cpp", lambda text: text.decode().encode("utf-16"), "main.cpp is saved as UTF-16"),
        ("Makefile", lambda text: text.decode().encode("utf-16-le"), "Makefile is saved as UTF-16"),
        ("Makefile", lambda text: text.replace(b"\t", b"    "), "Makefile:6 begins with spaces"),
        ("main.cpp", None, "main.cpp is missing"),
        ("Makefile", None, "Makefile is missing"),
    ],
)
def test_a_slip_gets_one_line(device, name, change, words):
    files = HOST.files("fixed")
    text = files.pop(name)
    result = verify_repair(device, HOST, files | ({name: change(text)} if change else {}))
    assert (result.state, diagnostic(result)) == ("unsolved", "")
    assert repair_reason(result).startswith(words)
    assert "\n" not in repair_reason(result)


def test_a_file_may_be_renamed(device):
    files = HOST.files("fixed")
    files["other.cpp"] = files.pop("main.cpp")
    files["Makefile"] = files["Makefile"].replace(b"main.o", b"other.o")
    assert verify_repair(device, HOST, files).state == "solved"


@pytest.mark.parametrize("link", ["-L. -lscale -Wl,-rpath,$(CURDIR)", "$(CURDIR)/libscale.so"])
def test_a_program_may_name_the_folder_that_it_was_built_in(device, link):
    lesson = GALLERY.lesson("runtime-library-path")
    files = lesson.files("broken")
    files["Makefile"] = files["Makefile"].replace(b"-L. -lscale", link.encode())
    assert "load" in verify_repair(device, lesson, files).outcome.passed


@pytest.mark.parametrize("sought", [True, False])
def test_the_tracer_sees_whether_the_driver_is_sought(device, sought):
    lesson = GALLERY.lesson("link-order")
    files = lesson.files("fixed")
    if not sought:
        files["main.cpp"] = files["main.cpp"].replace(b"int main() {", b"int main() { return 0;")
    job = Job(files, lesson.checker_source(), (), traced_calls=())
    assert device.run(job).trace.sought_driver == sought


def test_a_locked_build_file_can_be_neither_changed_nor_overruled(device):
    lesson = GALLERY.lesson("atomic-add-old-arch")
    files = handout_files(lesson, "broken", "../../common")
    for name, words in (("Makefile", "must stay as it is"), ("GNUmakefile", "in place of")):
        result = verify_repair(device, lesson, files | {name: b"app:\n\ttrue\n"})
        assert (result.state, words in repair_reason(result)) == ("unsolved", True)


def test_a_script_is_not_taken_for_a_cuda_program_with_or_without_a_gpu(device):
    lesson = GALLERY.lesson("link-order")
    build_file = {"Makefile": b"app:\n\techo '#!/bin/sh' >app; chmod +x app\n"}
    assert verify_repair(device, lesson, lesson.files("broken") | build_file).state == "unsolved"


def test_where_the_bug_is_absent_only_the_known_cure_is_solved(device, tmp_path):
    folder = copy_lesson(tmp_path, "host-scale")
    edit(folder / "lesson.toml", 'kind = "input-unchanged"', "absent = true")
    edit(folder / "broken/main.cpp", "float value", "auto& value")
    lesson = read_lesson(folder)
    broken = lesson.files("broken")
    commented = broken | {"main.cpp": broken["main.cpp"] + b"// Hm.\n"}
    states = [
        verify_repair(device, lesson, files).state
        for files in (broken, commented, lesson.files("fixed"))
    ]
    assert states == ["unsolved", "unchecked", "solved"]


def test_a_case_says_which_bug_has_been_reached(device):
    lesson = GALLERY.lesson("heat-solver")
    assert lesson.expectations["step-1"][0].stage == "link"
    result = verify_repair(device, lesson, lesson.files("step-1"))
    assert result.cause == KnownBug(2, len(lesson.expectations))
    assert repair_reason(result).startswith("a different error now, bug 2 of ")
