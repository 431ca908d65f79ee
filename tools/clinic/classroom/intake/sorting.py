"""Which task each file of a submission belongs to."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence

from clinic.classroom.intake.likeness import ALIKE, likeness
from clinic.classroom.intake.mentions import Mentions
from clinic.classroom.intake.model import Found, refusal
from clinic.classroom.intake.names import spellings, stem_and_kind, task_folder, task_named_in
from clinic.classroom.intake.renaming import namesakes, replacing
from clinic.files import Files
from clinic.gallery.comments import is_build_file

# One task's repair can be the very file that another hands out, so the nearest is not enough.
CLEAR_LEAD = 0.3
MAX_LOOSE_FILES = 200
_MAX_INCLUDE_DEPTH = 5


class Sorted:
    def __init__(self, files: Sequence[Found], originals: Mapping[str, Files]) -> None:
        self._originals = originals
        # By task: its folders' files, the files from outside them, and those that may be its own.
        self.folders: dict[str, dict[str, list[Found]]] = defaultdict(lambda: defaultdict(list))
        self.loose: dict[str, list[Found]] = defaultdict(list)
        self.disputed: dict[str, list[Found]] = defaultdict(list)
        self.unplaced: list[Found] = []
        loose = []
        for file in files:
            task, folder = task_folder(file.path) or ("", "")
            if task in originals:
                self.folders[task][folder].append(file)
            else:
                loose.append(file)
        if len(loose) > MAX_LOOSE_FILES:
            raise refusal(f"over {MAX_LOOSE_FILES} source files are in no task's folder")
        self._place(loose)

    def mistaken_for(self, task: str, names: set[str]) -> str | None:
        """Another task that these files fit better, if they lack one of `task`'s own."""
        handed_in = set(map(stem_and_kind, names))
        sources = {
            each: {stem_and_kind(name) for name in original if not is_build_file(name)}
            for each, original in self._originals.items()
        }
        best = max([task, *sources], key=lambda each: len(sources[each] & handed_in))
        return best if best != task and sources[task] - handed_in else None

    def _place(self, files: Sequence[Found]) -> None:
        open_cases = []
        for file in files:
            if len(tasks := self._contenders(file)) == 1:
                self.loose[tasks[0]].append(file)
            else:
                open_cases.append((file, tasks))
        by_folder = defaultdict(set)
        for task, placed in self.loose.items():
            for file in placed:
                by_folder[posixpath.dirname(file.path)].add(task)
        unknown = [file for file, tasks in open_cases if not tasks]
        lacking = [(file, self._lacking(file, tasks)) for file, tasks in open_cases if tasks]
        for file, tasks in lacking:
            if len(tasks) == 1 or by_folder[posixpath.dirname(file.path)] == {tasks[0]}:
                self.loose[tasks[0]].append(file)
            elif not all(self._is_handed_out(file, task) for task in tasks):
                for task in tasks:
                    self.disputed[task].append(file)
        self._place_new_files(unknown)

    def _contenders(self, file: Found) -> list[str]:
        """The likeliest first."""
        if (task := task_named_in(posixpath.basename(file.path))) in self._originals:
            return [str(task)]
        scores = {}
        for task, original in self._originals.items():
            names = _counterparts(file, original)
            score = max(likeness(file.content, original[name]) for name in names or original)
            if score >= ALIKE or (names and task not in self.folders):
                scores[task] = (bool(names), score)
        is_named, best = max(scores.values(), default=(False, 0.0))
        return [
            task
            for task in sorted(scores, key=scores.__getitem__, reverse=True)
            if scores[task][0] == is_named and (best < ALIKE or best - scores[task][1] < CLEAR_LEAD)
        ]

    def _lacking(self, file: Found, tasks: list[str]) -> list[str]:
        """Those that have no such file yet, if there are any."""

        def lacks(task: str) -> bool:
            original = self._originals[task]
            wanted = set(_counterparts(file, original))
            return not any(wanted & set(_counterparts(each, original)) for each in self._of(task))

        same = [task for task in tasks if file.is_among(self._of(task))]
        return list(filter(lacks, tasks)) or same[:1] or tasks

    def _is_handed_out(self, file: Found, task: str) -> bool:
        original = self._originals[task]
        copies = (Found(name, original[name]) for name in namesakes(file.path, original))
        return file.is_among(copies)

    def _place_new_files(self, files: list[Found]) -> None:
        """A new file goes to the tasks that ask for it, perhaps through another new file."""
        self.unplaced = files
        for _ in range(_MAX_INCLUDE_DEPTH if files else 0):
            mentions = {
                task: Mentions((each.path, each.content) for each in self._of(task))
                for task in self._originals
            }
            waiting, self.unplaced = self.unplaced, []
            for file in waiting:
                tasks = [
                    task
                    for task, asked in mentions.items()
                    if any(map(asked.spelling_of, spellings(file.path)))
                ]
                for task in tasks:
                    self.loose[task].append(file)
                if not tasks:
                    self.unplaced.append(file)
            if len(self.unplaced) in (0, len(waiting)):
                return

    def _of(self, task: str) -> list[Found]:
        in_folders = (file for files in self.folders.get(task, {}).values() for file in files)
        return [*in_folders, *self.loose.get(task, ())]


def _counterparts(file: Found, original: Files) -> list[str]:
    if names := namesakes(file.path, original):
        return names
    new = replacing(file.path, original)
    return [name for name in original if new and stem_and_kind(name) == stem_and_kind(new)]
