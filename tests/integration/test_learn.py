"""The learner's subcommands, as commands."""

import json
import re
import shlex
import shutil
import sys

import pytest

from support.commands import HOST_LESSON, NO_GPU, ROOT, clinic, copy_lesson, edit, run

SCALE = "host/host-scale"


@pytest.fixture
def work(tmp_path):
    copy_lesson(tmp_path / "gallery", "host-scale")
    root = tmp_path / "my work, $HOME"
    assert clinic("start", root, "--lessons", tmp_path / "gallery").returncode == 0
    return root


def check(root, *names, env=None):
    done = clinic("check", "-C", root, "--json", *names, env=env)
    document = json.loads(done.stdout)
    assert document["schema"] == 1
    return done.returncode, *document["results"]


def mend(root):
    edit(root / SCALE / "main.cpp", "float value", "float& value")


def test_from_the_bug_to_solved(work):
    first = clinic("check", "-C", work / SCALE)
    assert first.returncode == 1
    for part in ("The output is the input.", "main.cpp", "$ ./checker", "still the same bug"):
        assert part in first.stdout
    assert "## Cause" not in first.stdout
    mend(work)
    second = clinic("check", "-C", work, "host-scale")
    assert second.returncode == 0
    for part in ("## Cause", "Your main.cpp", "The reference main.cpp", "\nsolved: "):
        assert part in second.stdout
    progress = json.loads((work / ".clinic/progress.json").read_text())
    assert (progress["format"], progress["lessons"]["host-scale"]["state"]) == (1, "solved")


def test_a_workspace_has_the_symptom_and_no_answer(work):
    text = "".join(path.read_text() for path in (work / "host").rglob("*") if path.is_file())
    assert "The output is the input." in text
    assert not any(answer in text for answer in ("ampersand", "float&", "scales copies"))


def test_hints_come_one_at_a_time(work):
    shown = [clinic("hint", "-C", work).stdout for _ in range(4)]
    assert [each.count("Hint ") for each in shown] == [1, 2, 3, 3]
    assert "ampersand" not in shown[1]
    assert "float& value" in " ".join(clinic("solution", "-C", work).stdout.split())


def test_a_solution_has_no_markup_for_a_figure(tmp_path):
    assert clinic("start", tmp_path / "work", "cp-async-no-wait").returncode == 0
    shown = clinic("solution", "cp-async-no-wait", "-C", tmp_path / "work").stdout
    assert "__pipeline_wait_prior" in shown
    assert "figure.svg" not in shown
    assert "<!--" not in shown


def test_reset_keeps_every_copy_and_start_overwrites_nothing(work, tmp_path):
    original = (work / SCALE / "main.cpp").read_text()
    for number in (1, 2):
        (work / SCALE / "main.cpp").write_text(f"attempt {number}")
        assert f"host-scale-{number}" in clinic("reset", "-C", work, "host-scale").stdout
        assert (work / SCALE / "main.cpp").read_text() == original
    assert (work / ".clinic/kept/host-scale-1/main.cpp").read_text() == "attempt 1"

    mend(work)
    copy_lesson(tmp_path / "gallery", "link-order")
    assert "Added 1 lesson " in clinic("start", work).stdout
    assert (work / "linking/link-order/Makefile").exists()
    assert "float& value" in (work / SCALE / "main.cpp").read_text()


def test_work_and_progress_follow_the_id_when_a_chapter_is_renamed(work, tmp_path):
    mend(work)
    (tmp_path / "gallery/host").rename(tmp_path / "gallery/basics")
    assert "Added 0 lessons" in clinic("start", work).stdout
    assert check(work)[1]["state"] == "solved"


def test_an_edited_checker_and_a_stale_binary_count_for_nothing(work):
    folder = work / SCALE
    mend(work)
    assert run("make", cwd=folder).returncode == 0
    shutil.copy(HOST_LESSON / "broken/main.cpp", folder)
    (folder / "app").touch()
    (folder / "checker").write_text("#!/bin/sh\necho 'check: pass'\n")
    (work / "common/checkers/scale.cpp").write_text("int main() {}")
    (work / "common/include/clinic/io.hpp").write_text("#error")
    status, result = check(work)
    assert (status, result["finding"]) == (1, "same-fault")


def test_a_deleted_folder_is_named_and_reset_restores_it(work):
    shutil.rmtree(work / SCALE)
    assert "clinic reset host-scale" in check(work)[1]["reason"]
    assert clinic("reset", "-C", work).returncode == 0
    assert check(work)[1]["finding"] == "same-fault"


def test_one_file_comes_back_and_the_repair_stays(work):
    mend(work)
    (work / SCALE / "Makefile").unlink()
    assert "`clinic reset host-scale --file Makefile -C '" in check(work)[1]["reason"]
    assert clinic("reset", "-C", work, "host-scale", "--file", "Makefile").returncode == 0
    assert check(work)[1]["state"] == "solved"

    clinic("reset", "-C", work, "--file", "./main.cpp")
    assert "float& value" not in (work / SCALE / "main.cpp").read_text()
    assert "float& value" in (work / ".clinic/kept/host-scale-1/main.cpp").read_text()


def test_a_renamed_file_is_not_brought_back_unasked(work):
    (work / SCALE / "main.cpp").rename(work / SCALE / "other.cpp")
    clinic("start", work)
    reason = check(work)[1]["reason"]
    assert "if you renamed it" in reason
    assert "--file main.cpp" in reason


def test_a_readme_says_when_a_gpu_is_needed(work, tmp_path):
    copy_lesson(tmp_path / "gallery", "link-order")
    clinic("start", work)
    assert "needs a GPU" in (work / "linking/link-order/README.md").read_text()
    assert "GPU" not in (work / SCALE / "README.md").read_text()


def test_start_in_a_checkout_names_its_launcher(tmp_path):
    done = clinic("start", tmp_path, "link-order", command=(sys.executable, ROOT / "clinic"))
    assert f"  {shlex.quote(str(ROOT / 'clinic'))} watch\n" in done.stdout


def test_a_file_past_the_limit_is_refused(work):
    (work / SCALE / "main.cpp").write_text(" " * (2 << 20))
    assert "main.cpp is over the limit" in check(work)[1]["reason"]


@pytest.mark.parametrize(
    ("content", "words"), [('{"format": 1, "les', "is damaged"), ('{"format": 2}', "has format 2")]
)
def test_progress_that_cannot_be_read_is_left_alone(work, content, words):
    (work / ".clinic/progress.json").write_text(content)
    done = clinic("hint", "-C", work)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert (work / ".clinic/progress.json").read_text() == content


def test_bad_usage_names_the_next_step(work, tmp_path):
    copy_lesson(tmp_path / "gallery", "link-order")
    for arguments, words in (
        (("check", "-C", tmp_path), "clinic start DIR"),
        (("hint", "-C", tmp_path), "-C DIR (--workspace DIR)"),
        (("reset", "-C", work, "--file", "../main.cpp"), "Name one of: README.md"),
        (("check", "-C", work, "host-scal"), "Did you mean host-scale"),
        (("hint", "-C", work, "link-order"), "is not in this workspace"),
        (("watch", "-C", work), "needs a terminal"),
        (("start", work / SCALE / "main.cpp"), "is a file"),
        (("start", tmp_path / "gallery", "--lessons", tmp_path / "gallery"), "holds the lessons"),
    ):
        done = clinic(*arguments)
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_suggested_commands_work_from_where_the_user_is(work, tmp_path):
    def follow(*arguments, status=0):
        done = clinic(*arguments, cwd=tmp_path)
        command = re.findall("`clinic ([^`]*)`", done.stdout + done.stderr)[-1]
        assert clinic(*shlex.split(command), cwd=tmp_path).returncode == status, command

    copy_lesson(tmp_path / "gallery", "link-order")
    follow("hint", "link-order", "-C", work)
    assert (work / "linking/link-order").is_dir()
    for _ in range(2):
        follow("check", "host-scale", "-C", work.name)
    follow("hint", "host-scale", "-C", work)
    follow("solution", "host-scale", "-C", work)
    follow("watch", "-C", work, status=1)
    (work / SCALE / "Makefile").unlink()
    follow("check", "host-scale", "-C", work)
    (tmp_path / "gallery").rename(tmp_path / "my lessons")
    follow("show", "host", "--lessons", "my lessons")
    follow("show", "host-scale", "--lessons", "my lessons")
    follow("check", "host-scale", "-C", work, "--lessons", "my lessons")


def test_with_no_gpu_nothing_is_solved(tmp_path):
    names = ("link-order", "cufft-normalization", "grid-rounding")
    clinic("start", tmp_path, *names, "--no-gpu", env=NO_GPU)
    assert [path.parent.name for path in tmp_path.glob("*/*/Makefile")] == ["link-order"]
    clinic("start", tmp_path, "device-pointer-on-host")

    edit(tmp_path / "linking/link-order/Makefile", "$(LDLIBS) $^", "$^ $(LDLIBS)")
    status, result = check(tmp_path, "link-order", env=NO_GPU)
    assert (status, result["state"], result["recorded"]) == (3, "unchecked", None)

    status, result = check(tmp_path, "device-pointer-on-host", env=NO_GPU)
    assert (status, result["state"]) == (1, "unsolved")
    assert result["recorded"].startswith("Recorded, not run now")
    edit(tmp_path / "first-kernels/device-pointer-on-host/digits.cu", "int main", "\nint main")
    shown = clinic("check", "-C", tmp_path, "device-pointer-on-host", env=NO_GPU).stdout
    for part in (
        "we cannot tell whether it is right",
        "clinic solution device-",
        "original program",
        "'s inputs",
    ):
        assert part in shown
    status, *results = check(tmp_path, env=NO_GPU)
    assert (status, [each["state"] for each in results]) == (3, ["unchecked"] * 2)


@pytest.mark.usefixtures("sanitizer")
def test_a_later_check_on_a_gpu_settles_them_all(tmp_path):
    clinic("start", tmp_path, "link-order", "grid-rounding")
    edit(tmp_path / "linking/link-order/Makefile", "$(LDLIBS) $^", "$^ $(LDLIBS)")
    edit(tmp_path / "first-kernels/grid-rounding/negative.cu", "int main", "\nint main")
    assert [each["state"] for each in check(tmp_path, env=NO_GPU)[1:]] == ["unchecked"] * 2
    assert [each["state"] for each in check(tmp_path)[1:]] == ["unsolved", "solved"]
    check(tmp_path, env=NO_GPU)
    progress = json.loads((tmp_path / ".clinic/progress.json").read_text())
    assert progress["lessons"]["link-order"]["state"] == "solved"


def test_plain_make_and_clangd_work_in_a_workspace(tmp_path, toolchain):
    clinic("start", tmp_path, "grid-rounding", "--toolkit", toolchain.toolkit.nvcc)
    folder = tmp_path / "first-kernels/grid-rounding"
    done = run("make", f"NVCC={toolchain.toolkit.nvcc}", "app", "checker", "--dry-run", cwd=folder)
    assert "../../common/checkers/lesson-grid-rounding.cpp" in done.stdout, done.stderr
    assert run("make", f"NVCC={toolchain.toolkit.nvcc}", cwd=folder).returncode == 0
    if not shutil.which("clangd"):
        pytest.skip("make works; clangd is not installed")
    clangd = ("clangd", f"--check={folder / 'negative.cu'}", "--check-lines=1")
    assert "All checks completed, 0 errors" in run(*clangd).stderr
    edit(folder / "negative.cu", "threadIdx.x", "threadIdx.w")
    assert "no member named 'w'" in run(*clangd).stderr


def test_a_renamed_file_is_shown_as_one(tmp_path):
    clinic("start", tmp_path, "cuda-in-cpp-file")
    (source,) = tmp_path.glob("*/cuda-in-cpp-file/scale.cpp")
    source.rename(source.with_suffix(".cu"))
    assert "renames scale.cpp to scale.cu" in clinic("solution", cwd=source.parent).stdout
    assert "Edit scale.cpp" not in clinic("check", cwd=source.parent).stdout


def test_an_emulators_finding_is_printed_once_and_the_verdict_names_it(tmp_path):
    assert clinic("start", tmp_path, "lost-update").returncode == 0
    shown = clinic("check", "-C", tmp_path, "--device", "emulator", "lost-update").stdout
    place, message = re.search(r"(\S+): error: race: (.+)", shown).groups()
    assert shown.count(message) == 1
    assert f"still the same bug: the emulator finds an error: race at {place}\n" in shown
    _, result = check(tmp_path, "--device", "emulator", "lost-update")
    assert f"race at {place}: thread (" in result["reason"]
