"""The repairs of other_repairs.toml and wrong_repairs.toml."""

import msgspec

from clinic.gallery.catalogue import Gallery
from clinic.gallery.handout import handout_files
from clinic.paths import LESSONS, ROOT

GALLERY = Gallery(LESSONS)


def _read(name):
    lessons = msgspec.toml.decode((ROOT / "tests" / name).read_bytes())
    return {
        f"{lesson}.{name}": repair
        for lesson, repairs in lessons.items()
        for name, repair in repairs.items()
    }


RIGHT, WRONG = _read("other_repairs.toml"), _read("wrong_repairs.toml")


def repaired(name):
    """The lesson, and its files after that repair."""
    lesson, repair = GALLERY.lesson(name.partition(".")[0]), (RIGHT | WRONG)[name]
    assert repair.keys() <= {"variant", "rename", "delete", "write", "edit", "finding", "says"}
    files = handout_files(lesson, repair.get("variant", "broken"), "../../common")
    for old, new in repair.get("rename", {}).items():
        files[new] = files.pop(old)
    for file in repair.get("delete", ()):
        del files[file]
    files |= {file: text.encode() for file, text in repair.get("write", {}).items()}
    for file, old, new in repair.get("edit", ()):
        assert files[file].count(old.encode()) == 1, f"{file} must have {old!r} exactly once"
        files[file] = files[file].replace(old.encode(), new.encode())
    return lesson, files
