"""Writes a class as each kind of download, and messes submissions up as students do.

A submission maps paths to bytes; a clean one has `task-N/<file>`. A class maps ids to submissions.
"""

import json
import posixpath
import re
import tarfile
from codecs import BOM_UTF8
from io import BytesIO
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from clinic.files import write_files
from clinic.gallery.handout import handout_files
from clinic.gallery.tasks import RECEIPT


def clean_submission(lessons, variant="fixed"):
    """`lessons` is by task name."""
    return {
        f"{task}/{name}": content
        for task, lesson in lessons.items()
        for name, content in handout_files(lesson, variant, "../common").items()
    }


def with_receipt(files, title):
    tasks = sorted({path.split("/")[0] for path in files})
    return files | {RECEIPT: json.dumps({"format": 1, "title": title, "tasks": tasks}).encode()}


def zip_bytes(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def tar_bytes(files, compression=""):
    buffer = BytesIO()
    options = {"preset": 0} if compression == "xz" else {}
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(f"./{name}")
            info.size = len(content)
            archive.addfile(info, BytesIO(content))
    return buffer.getvalue()


# Each kind of download, as its files. Canvas's and Moodle's ids must be numbers.


def plain(students):
    return {
        f"{student}/{path}": content
        for student, files in students.items()
        for path, content in files.items()
    }


def archives(students):
    return {f"{student}.zip": zip_bytes(files) for student, files in students.items()}


def canvas(students, late=(), anonymous=False):
    download, attachments = {}, count(70001)
    for student, files in students.items():
        lateness = ["LATE"] if student in late else []
        parts = [f"student{student}", *lateness, student]
        prefix = "_".join([*lateness, "anon", student] if anonymous else parts)
        for name, content in _as_uploads(files).items():
            download[f"{prefix}_{next(attachments)}_{name}"] = content
    return download


def moodle(students, separator="/"):
    """The separator is "_/" before Moodle 4.1, and "_" for a download without folders."""
    return {
        f"Student {student}_{student}_assignsubmission_file{separator}{path}": content
        for student, files in students.items()
        for path, content in (files if "/" in separator else _as_uploads(files)).items()
    }


def gradescope(students):
    """A tuple of ids is a group."""
    download, metadata = {}, ["---"]
    for number, (group, files) in enumerate(students.items(), 5001):
        metadata += [f"submission_{number}:", "  :submitters:"]
        for student in group if isinstance(group, tuple) else [group]:
            metadata += [
                f"  - :name: Student {student}",
                f"    :sid: '{student}'",
                f"    :email: s{student}@example.edu",
            ]
        metadata += [
            "  :created_at: 2026-01-15 10:00:00.000000000 Z",
            "  :results:",
            "    tests: []",
            "  :history:",
            "  - :submitters: []",
        ]
        download |= inside(files, f"submission_{number}")
    download["submission_metadata.yml"] = "\n".join([*metadata, ""]).encode()
    return inside(download, "assignment_1_export")


SITES = {
    "folders": plain,
    "archives": archives,
    "canvas": canvas,
    "moodle": moodle,
    "moodle-before-4.1": lambda students: moodle(students, "_/"),
    "moodle-flat": lambda students: moodle(students, "_"),
    "gradescope": gradescope,
}


def write_download(path, download):
    """As a zip if `path` ends in .zip, and otherwise unpacked."""
    if path.suffix == ".zip":
        path.write_bytes(zip_bytes(download))
    else:
        write_files(path, download)
    return path


def _as_uploads(files):
    """A site that takes no folders makes the student zip them."""
    return zipped(files) if any("/" in path for path in files) else files


# The messes. Each takes a submission, and gives one that must be read as the same programs.


def crlf(files):
    return _contents(files, lambda content: content.replace(b"\n", b"\r\n"))


def bom(files):
    return _contents(files, lambda content: BOM_UTF8 + content)


def numbered(files):
    return _names(files, lambda name: "-1".join(posixpath.splitext(name)))


def downloaded_twice(files):
    return _names(files, lambda name: " (1)".join(posixpath.splitext(name)))


def saved_as_text(files):
    return _names(files, lambda name: f"{name}.txt")


def upper_case(files):
    return _names(files, str.upper)


def task_folders(files, spelling="Task {}"):
    def respell(match):
        return spelling.format(int(match[1]))

    return {re.sub(r"^task-(\d+)", respell, path): text for path, text in files.items()}


def build_litter(files):
    litter = {
        "app": b"\x7fELF\0",
        "main.o": b"\x7fELF\0",
        "libscale.so.1": b"\x7fELF\0",
        "main.cu~": b"an editor's backup",
        "cmake_install.cmake": b"# generated\n",
        "CMakeFiles/3.22/CMakeCUDACompilerId.cu": b"// generated\n",
        "out/CMakeCache.txt": b"# generated\n",
        "out/Makefile": b"# CMAKE generated file: DO NOT EDIT!\n",
        "out/version.h": b"// generated\n",
    }
    return files | plain(dict.fromkeys(_tasks(files), litter))


def whole_handout(files):
    """With the copies that the handout keeps, which differ from the student's."""
    kept = {path: b"// as handed out\n" for path in files if "/" in path}
    return {
        **files,
        **{f"{task}/README.md": b"# A task\n" for task in _tasks(files)},
        **inside(kept, ".clinic/tasks"),
        **inside(kept, ".clinic/kept"),
        "README.md": b"# An assignment\n",
        "common/lesson.mk": b"# shared\n",
        "common/checkers/scale.cpp": b"// a checker\n",
    }


def inside(files, folder="My Documents/homework"):
    return {f"{folder}/{path}": content for path, content in files.items()}


def mac_litter(files):
    forks = {"/._".join(posixpath.split(f"./{path}"))[2:]: b"\0\5\26\7" for path in files}
    return files | forks | inside(forks, "__MACOSX") | {".DS_Store": b"\0\0\0\1"}


def zipped(files, name="work.zip"):
    return {name: zip_bytes(files)}


def zipped_with_backslashes(files):
    return zipped({path.replace("/", "\\"): content for path, content in files.items()})


def tarred(files, suffix=".tar.gz"):
    compression = {".tar": "", ".tgz": "gz"}.get(suffix, suffix.rpartition(".")[2])
    return {f"work{suffix}": tar_bytes(files, compression)}


def loose(files):
    """Each file uploaded alone, with clashes numbered. Only unlike tasks can be told apart."""
    uploads = {}
    for path, content in files.items():
        stem, suffix = posixpath.splitext(posixpath.basename(path))
        names = (f"{stem}{f'-{number}' if number else ''}{suffix}" for number in count())
        uploads[next(name for name in names if name not in uploads)] = content
    return uploads


# In an order in which any of them can be applied together, before up to two of PACKINGS.
MESSES = {
    "crlf": crlf,
    "bom": bom,
    "numbered": numbered,
    "downloaded-twice": downloaded_twice,
    "saved-as-text": saved_as_text,
    "upper-case": upper_case,
    "build-litter": build_litter,
    "whole-handout": whole_handout,
    "task-1-with-a-space": task_folders,
    "task1": lambda files: task_folders(files, "task{}"),
    "task_01": lambda files: task_folders(files, "task_{:02}"),
    "too-deep": inside,
    "mac-litter": mac_litter,
}
PACKINGS = {
    "zip": zipped,
    "backslashes": zipped_with_backslashes,
    **{
        suffix[1:]: lambda files, suffix=suffix: tarred(files, suffix)
        for suffix in (".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
    },
}


def mess_up(files, messes=(), packings=()):
    for name, mess in MESSES.items():
        files = mess(files) if name in messes else files
    for name in packings:
        files = PACKINGS[name](files)
    return files


def _tasks(files):
    return sorted({path.split("/")[0] for path in files if "/" in path})


def _contents(files, change):
    return {path: text if path == RECEIPT else change(text) for path, text in files.items()}


def _names(files, change):
    def changed(path):
        folder, name = posixpath.split(path)
        return path if path == RECEIPT else posixpath.join(folder, change(name))

    return {changed(path): content for path, content in files.items()}
