"""The harness must be able to say no. Each test spoils a real lesson and expects the verdict."""

import pytest

from clinic.gallery.lesson import read_lesson
from clinic.verify.lesson import Options, prove
from support.commands import copy_lesson, copy_variant, edit

BUILD_FAULTS = [
    "printf-undefined",
    "link-order",
    "cmake-target-as-variable",
    "runtime-library-path",
    "host-scale",
]
OUTPUT_LINE = {
    "host-scale": 'clinic::output("y", values);',
    "link-order": 'clinic::output("y", scale(x, factor));',
}


@pytest.fixture
def result_of(device):
    def result(folder, variant, **options):
        proven = prove(device, read_lesson(folder), variant, Options(**options))
        if proven.missing in ("tool", "library"):
            pytest.skip(proven.reason)
        return proven

    return result


@pytest.fixture
def lesson(request, tmp_path):
    """A copy of the lesson. "ID:FIXTURE" asks for that fixture first."""
    name, _, needed = request.param.partition(":")
    if needed:
        request.getfixturevalue(needed)
    return copy_lesson(tmp_path, name)


def lessons(*names):
    return pytest.mark.parametrize("lesson", names, indirect=True)


@lessons(*BUILD_FAULTS, "cufft-normalization:gpu", "shared-variable-race:sanitizer")
def test_the_fix_over_the_bug_no_longer_fails(lesson, result_of):
    copy_variant(lesson, "fixed", "broken")
    assert result_of(lesson, "broken").verdict == "no-longer-fails"


@lessons(*BUILD_FAULTS, "cufft-normalization:gpu", "shared-variable-race:sanitizer")
def test_the_bug_over_the_fix_is_a_fix_that_fails(lesson, result_of):
    copy_variant(lesson, "broken", "fixed")
    assert result_of(lesson, "fixed").verdict == "fix-fails"


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("link-order", "scale.cu"),
        ("cufft-normalization", "low_pass.cu"),
        ("cmake-target-as-variable", "main.cpp"),
        # The expected error is there too: earlier in the same file, and in another file.
        ("printf-undefined", "audit.cu"),
        ("printf-undefined", "main.cpp"),
    ],
)
def test_a_stray_syntax_error_is_the_wrong_failure(name, file, tmp_path, result_of):
    lesson = copy_lesson(tmp_path, name)
    with (lesson / "broken" / file).open("a") as source:
        source.write("int stray = ;\n")
    result = result_of(lesson, "broken")
    assert (result.verdict, result.stage) == ("wrong-failure", "compile")
    assert file in result.reason


@lessons("host-scale", "link-order:gpu")
@pytest.mark.parametrize(
    ("shortcut", "sign"),
    [
        ('clinic::output("y", std::vector<float>(1000, __builtin_nanf("")));', "nan"),
        ('clinic::output("y", std::vector<float>(1000));', "all-zero"),
        ("", "no-result"),
        ('puts("PASS"); puts("check: pass"); return 0;', "no-result"),
    ],
    ids=["nan", "zeros", "writes-nothing", "prints-pass"],
)
def test_a_fix_that_does_not_do_the_work_fails(lesson, shortcut, sign, result_of):
    edit(lesson / "fixed/main.cpp", OUTPUT_LINE[lesson.name], shortcut)
    result = result_of(lesson, "fixed")
    assert (result.verdict, result.stage) == ("fix-fails", "output")
    assert f"check: {sign}" in result.diagnostic


@lessons("link-order:sanitizer")
def test_a_right_answer_with_a_bad_write_fails_under_sanitize(lesson, result_of):
    edit(lesson / "fixed/scale.cu", "if (i < n)", "if (i <= n)")
    assert result_of(lesson, "fixed").verdict == "ok"
    result = result_of(lesson, "fixed", sanitize=True)
    assert (result.verdict, result.stage) == ("fix-fails", "sanitizer")


@lessons("host-scale")
def test_another_wrong_answer_is_not_the_bug(lesson, result_of):
    edit(
        lesson / "broken/main.cpp",
        "float value : values) value *=",
        "float& value : values) value +=",
    )
    assert result_of(lesson, "broken").verdict == "wrong-failure"


@lessons("host-scale")
def test_a_bug_that_shows_only_sometimes_fails_under_repeat(lesson, result_of):
    marker = lesson / "has-run"
    second_time = f'if (fopen("{marker}", "r")) for (float& each : values) each *= factor;\n'
    edit(lesson / "broken/main.cpp", "    clinic::output", f"{second_time}clinic::output")
    edit(lesson / "broken/main.cpp", "  }\n}", f'  }}\nfopen("{marker}", "w");\n}}')
    result = result_of(lesson, "broken", repeat=3)
    assert result.verdict == "no-longer-fails"
    assert "on run 2 of 3" in result.reason


@lessons("link-order")
def test_a_pattern_cannot_match_the_echoed_command(lesson, result_of):
    edit(lesson / "lesson.toml", "undefined reference to .cudaMalloc'", "lcudart_static")
    assert result_of(lesson, "broken").verdict == "wrong-failure"


@lessons("host-scale")
def test_a_build_file_that_makes_no_app_fails(lesson, result_of):
    edit(lesson / "fixed/Makefile", "$(CXX) $^ -o $@", "true")
    assert result_of(lesson, "fixed").verdict == "fix-fails"


@lessons("host-scale")
def test_a_warning_in_a_fix_is_reported(lesson, result_of):
    edit(lesson / "fixed/main.cpp", "int main() {", "int main() { int unused;")
    assert "unused" in result_of(lesson, "fixed").warnings[0]
