"""A workspace: DIR/<chapter>/<id>/ for each lesson, a copy of common/, and .clinic/."""

import tempfile
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import count
from pathlib import Path

from clinic.devices.gpu import Settings
from clinic.errors import InputError
from clinic.files import write_files
from clinic.gallery.catalogue import Gallery, plain_name
from clinic.gallery.handout import common_from, fresh_files, handout_files
from clinic.gallery.lesson import BROKEN, FIXED, Lesson
from clinic.gallery.tasks import TASKS_FOLDER, Tasks
from clinic.judge.repair import State
from clinic.learn.progress import Progress, Standing, changing_progress, read_progress
from clinic.learn.work import read_work, work_hash
from clinic.paths import LESSONS
from clinic.report.records import Records

OWN_FOLDER = ".clinic"


class Workspace:
    def __init__(self, root: Path, gallery: Path | None = None) -> None:
        self.root = root
        self._progress_path = root / OWN_FOLDER / "progress.json"
        self.is_handout = (root / TASKS_FOLDER).is_dir()
        self.gallery = (
            Tasks(root / TASKS_FOLDER)
            if self.is_handout
            else Gallery(gallery or Path(self.progress().gallery or LESSONS))
        )

    @property
    def settings(self) -> Settings:
        if isinstance(self.gallery, Tasks):
            return Settings(run_seconds=self.gallery.assignment.run_seconds)
        return Settings()

    def progress(self) -> Progress:
        return read_progress(self._progress_path)

    def changing(self) -> AbstractContextManager[Progress]:
        return changing_progress(self._progress_path)

    @cached_property
    def records(self) -> Records:
        return Records(self.gallery)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """In teaching order. One whose folder was deleted is still among them."""
        if self.is_handout:
            return self.gallery.lessons()
        present = {*self.progress().lessons, *(each.name for each in self.root.glob("*/*"))}
        names = sorted(present & set(self.gallery.lesson_folders))
        if not names:
            raise InputError(f"{self.root} has no lessons. `clinic start {self.root}` adds them.")
        return self.gallery.lessons(names)

    def select(self, names: list[str]) -> list[Lesson]:
        names = [_spelled_out(name) for name in names]
        wanted = {folder.name for folder in self.gallery.select(names)}
        chosen = [lesson for lesson in self.lessons if lesson.id in wanted]
        for name in map(plain_name, names):
            if not any(name in (lesson.id, lesson.chapter) for lesson in chosen):
                raise InputError(
                    f"{name} is not in this workspace. `clinic start {self.root} {name}` adds it."
                )
        return chosen

    def lesson(self, name: str | None) -> Lesson:
        """The one named; or the one whose folder we are in; or the current one."""
        if name:
            return self.select([self.gallery.lesson(_spelled_out(name)).id])[0]
        current = self.progress().current
        chosen = (lesson for lesson in self.lessons if lesson.id == current)
        return self.lesson_here() or next(chosen, None) or self.after(None)

    def lesson_here(self) -> Lesson | None:
        here = Path.cwd()
        inside = here.relative_to(self.root).parts[:2] if here.is_relative_to(self.root) else ()
        return next((lesson for lesson in self.lessons if lesson.id in inside), None)

    def after(self, lesson: Lesson | None) -> Lesson:
        """The next that is unsolved, going round; failing that unchecked, or simply the next."""
        start = self.lessons.index(lesson) + 1 if lesson else 0
        ring, progress = self.lessons[start:] + self.lessons[:start], self.progress()
        others = [each for each in ring if each != lesson] or ring
        open_ones = (
            each
            for wanted in ("unsolved", "unchecked")
            for each in others
            if self.state(each, progress) == wanted
        )
        return next(open_ones, others[0])

    def state(self, lesson: Lesson, progress: Progress) -> State:
        """As last checked, unless the files have changed since."""
        standing = progress.lessons.get(lesson.id, Standing())
        try:
            if standing.state != "unsolved" and standing.files == work_hash(self.work(lesson)):
                return standing.state
        except (InputError, OSError):
            pass
        return "unsolved"

    def folder(self, lesson: Lesson) -> Path:
        """By id, so that work is not left behind if a lesson moves to another chapter."""
        usual = self.root / lesson.chapter / lesson.id
        if usual.exists() or self.is_handout:
            return usual
        return next(self.root.glob(f"[!.]*/{lesson.id}"), usual)

    def work(self, lesson: Lesson) -> dict[str, bytes]:
        if not self.folder(lesson).is_dir():
            raise InputError(f"its folder is missing; `clinic reset {lesson.id}` makes it again")
        return read_work(self.folder(lesson))

    def hand_out(self, lesson: Lesson) -> None:
        """The folder appears whole or not at all."""
        folder = self.folder(lesson)
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.root / OWN_FOLDER) as scratch:
            write_files(Path(scratch, "new"), fresh_files(lesson))
            Path(scratch, "new").rename(folder)

    def reset(self, lesson: Lesson) -> Path | None:
        """Returns where the files that it replaced now are."""
        folder, kept = self.folder(lesson), None
        if folder.is_dir():
            kept = self._place_to_keep(lesson)
            kept.mkdir(parents=True)
            # The folder itself stays, for the sake of a shell or an editor that is in it.
            for entry in list(folder.iterdir()):
                entry.rename(kept / entry.name)
        write_files(folder, fresh_files(lesson))
        with self.changing() as progress:
            progress.lessons[lesson.id] = Standing()
        return kept

    def reset_file(self, lesson: Lesson, name: str) -> Path | None:
        """Leaves the other files alone. Returns where the one that it replaced now is."""
        files, name = fresh_files(lesson), str(Path(name))
        if name not in files:
            raise InputError(f"{lesson.id} has no file {name}. Name one of: {', '.join(files)}.")
        path, kept = self.folder(lesson) / name, None
        if path.exists() or path.is_symlink():
            kept = self._place_to_keep(lesson) / name
            kept.parent.mkdir(parents=True)
            path.rename(kept)
        write_files(self.folder(lesson), {name: files[name]})
        return kept

    def _place_to_keep(self, lesson: Lesson) -> Path:
        copies = (self.root / OWN_FOLDER / "kept" / f"{lesson.id}-{n}" for n in count(1))
        return next(each for each in copies if not each.exists())


def _spelled_out(name: str) -> str:
    return str(Path(name).resolve()) if name.rstrip("/") in (".", "..") else name


def find_workspace(start: Path | None, gallery: Path | None) -> Workspace:
    here = (start or Path.cwd()).resolve()
    for folder in (here, *here.parents):
        if (folder / OWN_FOLDER).is_dir():
            return Workspace(folder, gallery)
    raise InputError(
        f"{here} is not in a workspace. Go to one, or name it with -C DIR (--workspace DIR); "
        "`clinic start DIR` makes one. A copy of a handout needs its hidden folder .clinic."
    )


def files_to_edit(lesson: Lesson) -> list[str]:
    """Those that the reference fix changes. Another repair may change others."""
    broken = lesson.files(BROKEN)
    if not lesson.has_answer:
        return [name for name in broken if name not in lesson.manifest.locked]
    fixed = lesson.files(FIXED)
    return [name for name in broken if broken[name] != fixed.get(name)] or list(broken)


def as_handed_out(lesson: Lesson, variant: str) -> dict[str, bytes]:
    return handout_files(lesson, variant, common_from(lesson))
