"""`build` and `verify` keep a user's file that is in their way, and pile up none of their own."""

import os

from support.commands import clinic, copy_lesson


def test_build_keeps_an_app_that_it_did_not_build(tmp_path):
    copy_lesson(tmp_path / "gallery", "host-scale")
    out = tmp_path / "out"
    out.mkdir(mode=0o700)
    (out / "app").write_text("mine")
    said = [
        clinic("build", "host-scale", out, "--variant", variant, "--lessons", tmp_path / "gallery")
        for variant in ("fixed", "broken", "fixed")
    ]
    assert [(each.returncode, "app.kept-1" in each.stderr) for each in said] == [
        (0, True),
        (0, False),
        (0, False),
    ]
    assert {path.name: path.read_text() for path in out.glob("app.*")} == {"app.kept-1": "mine"}
    assert os.access(out / "app", os.X_OK)
    assert out.stat().st_mode & 0o777 == 0o700


def test_verify_keeps_what_its_files_replace(tmp_path):
    copy_lesson(tmp_path / "gallery", "host-scale")
    options = []
    for name in ("html", "junit", "bundle"):
        (tmp_path / name).write_text(name)
        options += [f"--{name}", tmp_path / name]
    for _ in range(2):
        assert clinic("verify", "--lessons", tmp_path / "gallery", *options).returncode == 0
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.kept-*")}
    assert kept == {f"{name}.kept-1": name for name in ("html", "junit", "bundle")}
