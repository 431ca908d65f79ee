"""`clinic new`, as far as that needs a toolkit."""

from support.commands import clinic, verify


def test_a_new_lesson_works_at_once_and_lint_asks_only_for_its_words(tmp_path):
    own = ("--lessons", tmp_path / "mine")
    assert clinic("new", "basics/my-fault", *own).returncode == 0
    status, results = verify(*own)
    assert (status, results["my-fault/broken"]["verdict"]) == (0, "ok")
    assert results["my-fault/fixed"]["built"]

    linted = clinic("lint", *own)
    assert linted.returncode == 1
    assert all("TODO" in line for line in linted.stdout.splitlines()[:-1])
    for name in ("README.md", "lesson.toml"):
        path = tmp_path / "mine/basics/my-fault" / name
        path.write_text(path.read_text().replace("TODO", "Done"))
    assert clinic("lint", *own).returncode == 0
