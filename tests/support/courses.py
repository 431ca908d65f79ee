"""A small course whose one lesson needs no GPU, so that every stage is graded on any machine."""

import json

from clinic.files import write_files
from clinic.gallery.handout import handout_files
from clinic.gallery.lesson import read_lesson
from support.commands import HOST_LESSON, clinic, copy_lesson

HOST = read_lesson(HOST_LESSON)
LOOP = "for (float value : values) value *= factor;"
RIGHT = "for (float& value : values) value *= factor;"
HEADERS = "".join(
    f"#include <{name}.h>\n" for name in ("fcntl", "signal", "string", "sys/mman", "unistd")
)


def assign(folder, *lessons, more="", env=None):
    """Returns the course's folder. Each task has 10 points."""
    if not (folder / "private").exists():
        copy_lesson(folder / "private", "host-scale")
    tasks = "".join(f'[[task]]\nlesson = "{each}"\npoints = 10\n' for each in lessons or [HOST.id])
    (folder / "a.toml").write_text(f'title = "Week 1"\nlessons = "private"\n{more}\n{tasks}')
    done = clinic("class", "assign", folder / "a.toml", folder / "course", env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "course"


def program(loop=RIGHT, build_file=None):
    files = handout_files(HOST, "broken", "../common")
    files["main.cpp"] = HEADERS.encode() + files["main.cpp"].replace(LOOP.encode(), loop.encode())
    return files | ({"Makefile": build_file.encode()} if build_file else {})


def hand_in(folder, students, task="task-1"):
    for student, files in students.items():
        write_files(folder / "hand-ins" / student / task, files)
    return folder / "hand-ins"


def grade(course, *options, env=None):
    """The finished command, and each student's entry by id."""
    submissions = course.parent / "hand-ins"
    done = clinic("class", "grade", course, submissions, "--json", *options, env=env)
    assert done.stdout, done.stderr
    return done, {each["id"]: each for each in json.loads(done.stdout)["students"]}


def scores(students):
    return {name: each["score"] for name, each in students.items()}


def result_of(course, student, task=0):
    return json.loads((course / f"students/{student}.json").read_text())["tasks"][task]["result"]


def stored_results(course):
    """When each program's result was written."""
    return {each: each.stat().st_mtime_ns for each in course.glob("programs/*/*/result.json")}
