"""What is said of a repair, as far as that needs no GPU."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import comparable, handout_files
from clinic.gallery.lesson import read_lesson
from clinic.judge.file_checks import causes, refusals
from clinic.paths import LESSONS
from clinic.verify.repair import assess_repair, is_unchanged
from support.commands import HOST_LESSON, copy_lesson, edit, seeded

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
def test_it_says_which_it_is(machine, loop, finding, words):
    assessment = assess_repair(machine, HOST, with_loop(loop))
    assert (assessment.finding, words in assessment.reason) == (finding, True), assessment


def test_each_check_has_fresh_inputs(machine):
    reasons = {assess_repair(machine, HOST, HOST.files("broken")).reason for _ in range(2)}
    assert len(reasons) == 2


def test_crlf_and_a_bom_change_nothing(machine):
    def from_windows(files):
        return {k: b"\xef\xbb\xbf" + v.replace(b"\n", b"\r\n") for k, v in files.items()}

    assert assess_repair(machine, HOST, from_windows(HOST.files("fixed"))).state == "solved"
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
def test_a_slip_gets_one_line(machine, name, change, words):
    files = HOST.files("fixed")
    text = files.pop(name)
    assessment = assess_repair(machine, HOST, files | ({name: change(text)} if change else {}))
    assert (assessment.state, assessment.diagnostic) == ("unsolved", "")
    assert assessment.reason.startswith(words)
    assert "\n" not in assessment.reason


def test_a_file_may_be_renamed(machine):
    files = HOST.files("fixed")
    files["other.cpp"] = files.pop("main.cpp")
    files["Makefile"] = files["Makefile"].replace(b"main.o", b"other.o")
    assert assess_repair(machine, HOST, files).state == "solved"


@pytest.mark.parametrize("link", ["-L. -lscale -Wl,-rpath,$(CURDIR)", "$(CURDIR)/libscale.so"])
def test_a_program_may_name_the_folder_that_it_was_built_in(machine, link):
    lesson = GALLERY.lesson("runtime-library-path")
    files = lesson.files("broken")
    files["Makefile"] = files["Makefile"].replace(b"-L. -lscale", link.encode())
    assert assess_repair(machine, lesson, files).bug_gone


@pytest.mark.parametrize("sought", [True, False])
def test_the_tracer_sees_whether_the_driver_is_sought(machine, sought):
    lesson = GALLERY.lesson("link-order")
    files = lesson.files("fixed")
    if not sought:
        files["main.cpp"] = files["main.cpp"].replace(b"int main() {", b"int main() { return 0;")
    builder = machine.builder
    tools = builder.checker(lesson.checker_source()), 1, builder.tracer(machine.arch)
    seen = machine.runner.check(builder.program(files, machine.arch), *tools)[2]
    assert seen.sought_driver == sought


def test_a_locked_build_file_can_be_neither_changed_nor_overruled(machine):
    lesson = GALLERY.lesson("atomic-add-old-arch")
    files = handout_files(lesson, "broken", "../../common")
    for name, words in (("Makefile", "must stay as it is"), ("GNUmakefile", "in place of")):
        assessment = assess_repair(machine, lesson, files | {name: b"app:\n\ttrue\n"})
        assert (assessment.state, words in assessment.reason) == ("unsolved", True)


def test_a_script_is_not_taken_for_a_cuda_program_with_or_without_a_gpu(machine):
    lesson = GALLERY.lesson("link-order")
    build_file = {"Makefile": b"app:\n\techo '#!/bin/sh' >app; chmod +x app\n"}
    assert assess_repair(machine, lesson, lesson.files("broken") | build_file).state == "unsolved"


def test_where_the_bug_is_absent_only_the_known_cure_is_solved(machine, tmp_path):
    folder = copy_lesson(tmp_path, "host-scale")
    edit(folder / "lesson.toml", 'kind = "input-unchanged"', "absent = true")
    edit(folder / "broken/main.cpp", "float value", "auto& value")
    lesson = read_lesson(folder)
    broken = lesson.files("broken")
    commented = broken | {"main.cpp": broken["main.cpp"] + b"// Hm.\n"}
    states = [
        assess_repair(machine, lesson, files).state
        for files in (broken, commented, lesson.files("fixed"))
    ]
    assert states == ["unsolved", "unchecked", "solved"]


def test_a_case_says_which_bug_has_been_reached(machine):
    lesson = GALLERY.lesson("hum-filter")
    if "cufft" not in machine.profile.libraries or machine.profile.cmake is None:
        pytest.skip("it needs cuFFT and CMake")
    assessment = assess_repair(machine, lesson, lesson.files("step-1"))
    if assessment.state == "unchecked":
        pytest.skip(assessment.reason)
    assert assessment.reason.startswith("a different error now, bug 2 of ")


def test_no_lesson_of_ours_is_taken_for_a_slip_and_a_handout_is_unchanged():
    for lesson in GALLERY.lessons():
        original, handed = lesson.files("broken"), handout_files(lesson, "broken", "../../common")
        assert is_unchanged(lesson, handed)
        assert b"../../../../common" not in b"".join(handed.values())
        assert not is_unchanged(lesson, lesson.files("fixed"))
        for files in map(lesson.files, lesson.variants):
            assert list(refusals(files, original, lesson.manifest.locked)) == []
            assert list(causes(files, original, "")) == []


@seeded
@given(st.dictionaries(st.sampled_from(["Makefile", "main.cpp", "a/b.mk", "x"]), st.binary()))
def test_any_files_give_findings_of_one_line(files):
    original = HOST.files("broken")
    found = [*refusals(files, original, ["main.cpp"]), *causes(files, original, "main.cpp")]
    assert all("\n" not in each for each in found)
    assert comparable(files).keys() == files.keys()
