"""A handout's checker names no bug, and judges as the lesson's own does."""

import json

import pytest

from clinic.classroom.mask import Mask
from clinic.gallery.catalogue import Gallery
from clinic.paths import COMMON, LESSONS
from support.commands import clinic, copy_lesson, edit, run
from support.courses import LOOP, RIGHT, assign

# As an instructor may write one: names that the library has too, raw strings, macros, a table.
CHECKER = r"""#include <algorithm>  // telling
#include "checker.hpp"
using namespace std;
#define COPIES_LOST 0x1p-23
struct Trap { int scaled_a_copy; };
static vector<pair<string, int>> table() { return {{"ten-sizes", 1'000}, {R"(a "//")", 1}}; }

void clinic::make_plan(Plan& plan) {
  for (const auto& [label, n] : table()) {
    const Trap trap1{n};
    const auto x = plan.random().values<float>(trap1.scaled_a_copy, 1.F, 1.e2F);
    const auto max = count(x.begin(), x.end(), '\'') * 0 + 3.F;
    Numbers y = widen(x);
    for (Number& value : y) value *= max;
    Case& job = plan.add_case(label);
    job.input("x", x);
    job.input_value("factor", max);
    job.expect_that<float>("y", y.size(), [=](const Numbers& got) -> Finding {
      const char* kind = got == widen(x) ? "by-value-loop" : nullptr;
      if (kind) return Fault{kind, "the loop took " + to_string(n) + " copies, not references"};
      Finding fault = compare("y", got, y, {0, COPIES_LOST}, {{"halved", Numbers(n, 0.5)}});
      if (fault) fault->detail += "; mind the ampersand";
      return fault;
    });
  }
}
"""
TELLING = ("by-value-loop", "halved", "copies", "COPIES", "a_copy", "ampersand", "telling")


def test_check_in_a_handout_tells_the_same_bug_from_another_and_names_neither(tmp_path):
    lesson = copy_lesson(tmp_path / "private", "host-scale")
    (lesson / "checker.cpp").write_text(CHECKER)
    edit(lesson / "lesson.toml", '"scale"', '"checker.cpp"')
    edit(lesson / "lesson.toml", '"input-unchanged"', '"by-value-loop"\npattern = "took .* copies"')
    handout = assign(tmp_path) / "handout"
    shown = [path.read_text() for path in handout.rglob("*") if path.is_file()]
    loops = (LOOP, f"{LOOP} values[0] = 1;", RIGHT)
    for old, new, finding in zip(
        (LOOP, *loops), loops, ("same-fault", "wrong-answer", "solved"), strict=False
    ):
        edit(handout / "task-1/main.cpp", old, new)
        done = clinic("check", "task-1", "--json", cwd=handout)
        assert json.loads(done.stdout)["results"][0]["finding"] == finding, done.stdout
        shown.append(done.stdout + done.stderr)
    assert "(ten-sizes)" in shown[-3]
    assert [word for word in (*TELLING, "host-scale") if word in "".join(shown)] == []


@pytest.mark.parametrize("name", ["hum-filter", "printf-too-many-args", "curand-same-sequence"])
def test_a_masked_checker_compiles(name, tmp_path):
    (tmp_path / "checker.cpp").write_bytes(Mask(Gallery(LESSONS).lesson(name)).checker())
    done = run(
        "g++", "-std=c++17", "-fsyntax-only", f"-I{COMMON}/checker", tmp_path / "checker.cpp"
    )
    assert done.returncode == 0, done.stderr
