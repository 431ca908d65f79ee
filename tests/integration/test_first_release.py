"""All that users stored with the first release still opens whole, through the commands alone."""

import csv
import json
import platform
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

from support.commands import NO_GPU, clinic, edit, verify

ARCHIVE = Path(__file__).parents[1] / "fixtures/release-1/stored.tar.xz"
SCORES = {"ada": 10, "bob": 0, "cy": 7.5, "dee": None}
WRONG, RIGHT = "for (float value", "for (float& value"


@pytest.fixture(autouse=True)
def _in_the_stored_folder(tmp_path, monkeypatch):
    with tarfile.open(ARCHIVE) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    edit(Path("workspace/.clinic/progress.json"), "/tmp/clinic-fixture/stored", str(tmp_path))


def printed(*arguments, status=0):
    done = clinic(*arguments, env=NO_GPU)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def findings(*arguments, status):
    results = json.loads(printed("check", "--json", *arguments, status=status))["results"]
    return {each["lesson"]: (each["state"], each["finding"]) for each in results}


def grade(*options):
    document = json.loads(printed("class", "grade", "course", "submissions", "--json", *options))
    assert document["points"] == 15
    return {each["id"]: each for each in document["students"]}


def scores(students):
    return {name: each["score"] for name, each in students.items()}


def contents(folder, pattern="*"):
    return {path: path.read_bytes() for path in Path(folder).rglob(pattern) if path.is_file()}


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def test_a_workspace_keeps_its_states_and_hints():
    # Unless host-scale is known to be solved, it is the next.
    edit(Path("workspace/.clinic/progress.json"), '"current": "host-scale"', '"current": null')
    assert "Hint 3 of 3: TODO" in printed("hint", "-C", "workspace")
    hints = printed("hint", "host-scale", "-C", "workspace")
    assert "Hint 2 of 3: What is `value`?" in hints
    assert "Hint 3" not in hints
    assert findings("host-scale", "-C", "workspace", status=0) == {
        "host-scale": ("solved", "solved")
    }


def test_a_reset_and_a_new_start_leave_the_old_work():
    before = contents("workspace/week-1") | contents("workspace/.clinic/kept")
    printed("start", "workspace", "--lessons", "private")
    assert {path: path.read_bytes() for path in before} == before
    printed("reset", "host-scale", "-C", "workspace")
    assert "my first try" in Path("workspace/.clinic/kept/host-scale-1/main.cpp").read_text()
    assert RIGHT in Path("workspace/.clinic/kept/host-scale-2/main.cpp").read_text()
    assert WRONG in Path("workspace/week-1/host-scale/main.cpp").read_text()


def test_a_workspace_of_the_gallery_goes_on():
    assert "Hint 2 of 3" in printed("hint", "-C", "gallery-workspace")
    assert findings("link-order", "-C", "gallery-workspace", status=1) == {
        "link-order": ("unsolved", "same-fault")
    }


def test_a_handout_checks_and_submits():
    printed("submit", "-C", "handout", "--out", "again.zip")
    with zipfile.ZipFile("again.zip") as new, zipfile.ZipFile("submission.zip") as old:
        assert new.namelist() == old.namelist()
        assert new.read("task-1/main.cpp") == old.read("task-1/main.cpp")
        receipts = [json.loads(each.read("clinic-submission.json")) for each in (old, new)]
    assert receipts[0].items() <= receipts[1].items()
    assert "Hint 1 of 1: Look at the loop." in printed("hint", "task-1", "-C", "handout")
    assert findings("task-1", "-C", "handout", status=0) == {"task-1": ("solved", "solved")}
    assert findings("task-2", "-C", "handout", status=1) == {"task-2": ("unsolved", "same-fault")}
    edit(Path("handout/task-1/main.cpp"), "*= factor", "+= factor")
    assert findings("task-1", "-C", "handout", status=1)["task-1"][1] == "wrong-answer"
    edit(Path("handout/task-1/main.cpp"), RIGHT, WRONG)
    assert findings("task-1", "-C", "handout", status=1)["task-1"][1] == "same-fault"


def test_a_course_exports_the_same_grades_over_its_old_exports():
    old = table("course/export/grades.csv")
    printed("class", "export", "course")
    new = table("course/export/grades.csv")
    assert {name: row["total"] for name, row in new.items()} == {
        "ada": "10",
        "bob": "0",
        "cy": "7.5",
        "dee": "",
    }
    for column in ("name", "task-1", "task-2", "late"):
        assert [row[column] for row in new.values()] == [row[column] for row in old.values()]
    assert "Only a semicolon." in new["cy"]["note"]
    assert "Only a semicolon." in Path("course/export/feedback/cy.html").read_text()
    # For an appeal: the wrong value, the seed and the source hash.
    page = Path("course/export/feedback/bob.html").read_text()
    for fact in ("y[0] is -33.5785637", "582129315", "5607da9296e9c21b1b1d1fdda7db1200"):
        assert fact in page


def test_grading_again_judges_nothing_and_loses_nothing():
    folders = ("course/programs", "course/overrides", "course/earlier")
    kept = list(map(contents, folders))
    students = grade("--roster", "roster.csv")
    assert scores(students) == SCORES
    first = {name: students[name]["tasks"][0]["finding"] for name in ("ada", "bob", "cy")}
    assert first == {"ada": "solved", "bob": "same-fault", "cy": "different-error"}
    assert list(map(contents, folders)) == kept


def test_an_old_submission_is_graded_in_an_old_course(bubblewrap):
    results = contents("course/programs", "result.json")
    Path("submissions/dee").mkdir()
    shutil.copy("submission.zip", "submissions/dee")
    shutil.copytree("handout/task-1", "submissions/eve/task-1")
    edit(Path("submissions/eve/task-1/main.cpp"), "value *= factor", "value = factor * value")
    assert scores(grade()) == SCORES | {"dee": 10, "eve": 10}
    assert {path: path.read_bytes() for path in results} == results
    assert scores(grade("--regrade", "all")) == SCORES | {"dee": 10, "eve": 10}
    assert scores(grade("--regrade", "test-student"))["test-student"] == 10


def test_assigning_again_keeps_the_grades_and_takes_the_old_submissions(bubblewrap):
    printed("class", "assign", "assignment.toml", "course")
    assert Path("course/earlier/assignment-1/handout.zip").is_file()
    assert scores(grade("--roster", "roster.csv")) == SCORES
    printed("class", "override", "course", "cy", "task-1", "none")
    assert scores(grade("--roster", "roster.csv")) == SCORES | {"cy": 0}


def test_a_private_lesson_verifies_and_its_report_compares():
    assert "No problems" in printed("lint", "host-scale", "--lessons", "private")
    new = printed("verify", "host-scale", "--lessons", "private", "--json")
    assert [each["verdict"] for each in json.loads(new)["runs"][0]["results"]] == ["ok", "ok"]
    Path("new.json").write_text(new)
    compared = json.loads(printed("compare", "report.json", "new.json", "--json"))
    assert [each["changes"] for each in compared["comparisons"]] == [[]]
    printed("report", "report.json", "--html", "report.html", "--junit", "report.xml")
    assert "y[0] is -67.6747208" in Path("report.html").read_text()
    assert Path("report.xml").read_text().count("<testcase") == 2


def test_a_bundle_runs():
    if platform.machine() != "x86_64":
        pytest.skip("the bundle holds programs for x86_64")
    status, results = verify("--from-bundle", "host-scale.bundle", env=NO_GPU)
    assert status == 0
    assert {name: (each["verdict"], each["stage"]) for name, each in results.items()} == {
        "host-scale/broken": ("ok", "output"),
        "host-scale/fixed": ("ok", None),
    }


def test_a_site_is_renewed_by_its_ledger():
    Path("site/mine.txt").write_text("mine")
    shutil.rmtree("private/week-1/scaffolded")
    edit(Path("private/week-1/host-scale/lesson.toml"), "A loop scales", "Its loop scales")
    printed("site", "site", "--lessons", "private")
    assert "Its loop scales" in Path("site/lessons/host-scale.html").read_text()
    assert not Path("site/lessons/scaffolded.html").exists()
    assert Path("site/mine.txt").read_text() == "mine"
