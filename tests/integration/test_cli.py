"""The command line's contract: output, JSON and exit statuses."""

import json
from pathlib import Path

import pytest

from clinic.paths import LESSONS
from support.commands import NO_GPU, clinic, copy_lesson, copy_variant, edit, verify


def test_list_json_has_the_promised_fields():
    document = json.loads(clinic("list", "--json").stdout)
    assert document["schema"] == 1
    lesson = next(each for each in document["lessons"] if each["id"] == "link-order")
    assert (lesson["chapter"], lesson["stage"]) == ("linking", "link")
    assert {"toolkit", "gpu", "broken", "fixed", "stale"} <= set(lesson["recorded"][0])
    assert all({"id", "title"} <= set(note) for note in document["notes"])


def test_list_takes_a_chapter():
    listed = clinic("list", "linking").stdout
    assert "link-order" in listed
    assert "printf-undefined" not in listed


@pytest.mark.parametrize("name", ["link-order", "Link_Order", "lessons/linking/link-order/"])
def test_show_has_the_page_the_diff_and_the_diagnostic(name):
    shown = clinic("show", name).stdout
    assert "## Cause" in shown
    assert "+\t$(CXX) $(LDFLAGS) $^ $(LDLIBS) -o $@" in shown
    assert "undefined reference to `cudaMalloc'" in shown
    assert "Recorded with CUDA" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "link-ordr"], "Did you mean link-order"),
        (["verify", "linkng"], "Did you mean linking"),
        (["show", "linking"], "is a chapter"),
        (["verify", "link-order", "--variant", "step-9"], "no"),
        (["verify", "link-order", "--arch", "sm_9"], "sm_75"),
        (["verify", "link-order", "--toolkit", "11.1"], "no such toolkit"),
        (["verify", "link-order", "--toolkit", "/nowhere"], "no working nvcc"),
        (["verify", "link-order", "--host-compiler", "nothing++"], "not a C++ compiler"),
        (["verify", "-j", "0"], "-j"),
        (["list", "--lessons", "/nowhere"], "not a folder"),
        (["list", "--lessons", LESSONS / "linking/link-order"], "is a lesson"),
        (["verify", "link-order", "--html", LESSONS], "directory"),
        (["toolkit", "remove", "9.9"], "has not installed"),
    ],
)
def test_bad_usage_exits_with_2_and_says_why(arguments, message):
    done = clinic(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_empty_selection_is_bad_usage(tmp_path):
    assert clinic("verify", "--lessons", tmp_path).returncode == 2


def test_with_no_gpu_what_can_be_proven_is_and_the_rest_is_not_run():
    status, results = verify("link-order", "shared-variable-race", env=NO_GPU)
    assert status == 0
    assert {name: (each["verdict"], each["stage"]) for name, each in results.items()} == {
        "link-order/broken": ("ok", "link"),
        "link-order/fixed": ("not-run", None),
        "shared-variable-race/broken": ("not-run", None),
        "shared-variable-race/fixed": ("not-run", None),
    }
    assert "no GPU" in results["link-order/fixed"]["reason"]
    assert "cudaMalloc" in results["link-order/broken"]["diagnostic"]


def test_require_gpu_exits_with_3_and_the_summary_is_plain():
    done = clinic("verify", "link-order", "--require-gpu", env=NO_GPU)
    assert done.returncode == 3
    for line in ("Bugs reproduced: 1 of 1", "Fixes built: 1 of 1", "Fixes run and right: 0 of 1"):
        assert line in done.stdout


def test_a_failure_shows_what_was_expected_what_happened_the_command_and_the_log(tmp_path):
    copy_variant(copy_lesson(tmp_path, "link-order"), "broken", "fixed")
    done = clinic("verify", "--lessons", tmp_path, "--require-gpu", env=NO_GPU)
    assert done.returncode == 1
    fields = {line[2:10]: line[12:] for line in done.stdout.splitlines()}
    assert fields["expected"] == "it builds and gives the right answer"
    assert "undefined reference" in fields["happened"]
    assert fields["command:"].endswith("main.o scale.o -o app")
    assert "-c scale.cu" in Path(fields["full log"]).read_text()


def test_a_lesson_whose_conditions_do_not_hold_is_not_applicable(tmp_path):
    lesson = copy_lesson(tmp_path, "host-scale")
    edit(lesson / "lesson.toml", "kind =", 'when = { gcc = "<3" }\nkind =')
    status, results = verify("--lessons", tmp_path)
    assert (status, results["host-scale/broken"]["verdict"]) == (0, "not-applicable")
    assert results["host-scale/fixed"]["verdict"] == "ok"


def test_a_checker_that_does_not_compile_is_an_error_and_no_pass(tmp_path):
    lesson = copy_lesson(tmp_path, "host-scale")
    (lesson / "checker.cpp").write_text("nonsense\n")
    edit(lesson / "lesson.toml", '"scale"', '"checker.cpp"')
    status, results = verify("--lessons", tmp_path)
    assert (status, results["host-scale/fixed"]["verdict"]) == (3, "error")
    assert "checker does not compile" in results["host-scale/fixed"]["reason"]


def test_build_puts_the_program_where_it_is_told(tmp_path):
    assert clinic("build", "link-order", tmp_path / "fixed").returncode == 0
    assert (tmp_path / "fixed/app").read_bytes().startswith(b"\x7fELF")
    broken = clinic("build", "link-order", tmp_path / "broken", "--variant", "broken")
    assert broken.returncode == 1
    assert "undefined reference" in broken.stdout


def test_a_program_cannot_write_control_characters_to_the_terminal(tmp_path):
    lesson = copy_lesson(tmp_path, "host-scale")
    edit(lesson / "fixed/main.cpp", "int main() {", 'int main() { puts("\\033[2J[/b]"); return 1;')
    done = clinic("verify", "--lessons", tmp_path)
    assert "[2J[/b]" in done.stdout
    assert "\033" not in done.stdout
