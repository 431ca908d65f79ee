"""What the tests share: running the command, and making small galleries."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from hypothesis import HealthCheck, settings

from clinic.gallery.catalogue import Gallery
from clinic.paths import LESSONS, ROOT

HOST_LESSON = Path(__file__).parents[1] / "fixtures" / "host" / "host-scale"
NO_GPU = {"CUDA_VISIBLE_DEVICES": "-1"}
COMMAND = (sys.executable, "-m", "clinic")

seeded = settings(
    derandomize=True,
    max_examples=200,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def environment(changes=None):
    path = os.pathsep.join(filter(None, (str(ROOT / "tools"), os.environ.get("PYTHONPATH"))))
    merged = os.environ | {"PYTHONPATH": path} | (changes or {})
    return {name: str(value) for name, value in merged.items() if value is not None}


def run(*command, env=None, cwd=None):
    return subprocess.run(
        [str(word) for word in command],
        env=environment(env),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        check=False,
    )


def clinic(*arguments, env=None, command=COMMAND, cwd=None):
    done = run(*command, *arguments, env=env, cwd=cwd)
    assert "Traceback" not in done.stderr
    assert "internal error" not in done.stderr
    return done


def verify(*arguments, **options):
    """The exit status, and each result by "lesson/variant"."""
    done = clinic("verify", "--json", *arguments, **options)
    assert done.stdout, done.stderr
    results = json.loads(done.stdout)["runs"][0]["results"]
    return done.returncode, {f"{each['lesson']}/{each['variant']}": each for each in results}


def copy_lesson(gallery, name):
    """Copies a real lesson, or host-scale, which needs no GPU, into the folder `gallery`."""
    source = HOST_LESSON if name == HOST_LESSON.name else Gallery(LESSONS).lesson_folders[name]
    litter = shutil.ignore_patterns("app", "checker", "*.o", "build")
    return shutil.copytree(source, gallery / source.parent.name / name, ignore=litter)


def edit(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{path} has {old!r} {text.count(old)} times"
    path.write_text(text.replace(old, new))


def copy_variant(lesson, source, target):
    shutil.rmtree(lesson / target)
    shutil.copytree(lesson / source, lesson / target)


def copy_checkout(target, lessons):
    """A checkout with only these lessons."""
    litter = shutil.ignore_patterns("__pycache__")
    for name in ("tools", "common"):
        shutil.copytree(ROOT / name, target / name, ignore=litter)
    for name in (
        "clinic",
        "pyproject.toml",
        "constraints.txt",
        "README.md",
        "LICENSE",
        "CMakeLists.txt",
        "CMakePresets.json",
    ):
        shutil.copy(ROOT / name, target)
    for name in lessons:
        copy_lesson(target / "lessons", name)
    return target
