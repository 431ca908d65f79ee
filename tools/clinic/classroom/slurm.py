"""Judging programs on a cluster, as a Slurm job array. Results come back in the course folder."""

import datetime
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from rich.console import Console

import clinic
from clinic.classroom.course import Course
from clinic.classroom.programs import Program, Programs
from clinic.errors import InputError, MachineError
from clinic.files import as_text, digest
from clinic.report.terminal import printable
from clinic.stored import read_stored, store

FORMAT = 1
# Slurm's usual MaxArraySize is 1001.
MAX_JOBS = 1000
_POLL_SECONDS = (0.5, 15)
_MAX_FAILED_POLLS = 5
# In a list of resources. Shards and MPS are parts of a GPU.
_GPU_RESOURCE = re.compile(r"(^|,)(gres[:/])?(gpu|shard|mps)($|[:=,])")


class _Queue(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    # One for each job of the array.
    shares: tuple[tuple[Program, ...], ...]


class _UnderWay(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    # Where the jobs may be, as --clusters has it. Empty for this cluster.
    clusters: str


class Slurm(Struct, frozen=True):
    course: Course
    sbatch_options: Sequence[str]
    # For `clinic class work`.
    worker_options: Sequence[str]
    programs_a_job: int
    console: Console

    def wait_for_earlier(self) -> None:
        """An array outlives the command that began it, which may have been interrupted."""
        clusters = self._clusters
        if self._note.exists():
            clusters = read_stored(self._note, _UnderWay, FORMAT, "Delete it.").clusters
        if self._jobs_left(clusters):
            self.console.print("Waiting for this course's earlier jobs.")
            self._wait(clusters)
        self._note.unlink(missing_ok=True)

    def judge(self, programs: Sequence[Program]) -> str | None:
        stored = Programs(self.course)
        # None of theirs is final. With them gone, a job that ends early is seen to have.
        for program in programs:
            stored.forget_result(program)
        size = max(self.programs_a_job, math.ceil(len(programs) / MAX_JOBS))
        shares = tuple((*programs[i : i + size],) for i in range(0, len(programs), size))
        (self.course.folder / "slurm").mkdir(exist_ok=True)
        stamp = datetime.datetime.now().strftime("%Y%m%d-%H%M%S-")
        folder = Path(tempfile.mkdtemp(prefix=stamp, dir=self.course.folder / "slurm"))
        store(folder / "queue.json", _Queue(shares=shares))
        (folder / "job.sh").write_bytes(os.fsencode(self._script(folder)))
        array = (f"--array=0-{len(shares) - 1}", f"--job-name={self._name}", "--output=%a.log")
        store(self._note, _UnderWay(clusters=self._clusters))
        said = _ask(folder, "sbatch", "--parsable", *self.sbatch_options, *array, "job.sh")
        if said.returncode != 0:
            self._note.unlink()
            raise InputError(f"sbatch refused the jobs. Check the options.\n{said.stderr.strip()}")
        chosen = re.search(r"^\d+;(\S+)$", said.stdout, re.MULTILINE)
        clusters = chosen[1] if chosen else self._clusters
        store(self._note, _UnderWay(clusters=clusters))
        self.console.print(
            f"Slurm job {said.stdout.strip()}: {len(programs)} distinct programs in an array of "
            f"{len(shares)}. It goes on if you interrupt this; the same command then waits for it."
        )
        self._wait(clusters)
        self._note.unlink(missing_ok=True)
        unfinished = [n for n, share in enumerate(shares) if not all(map(stored.result, share))]
        if not unfinished:
            return None
        log = folder / f"{unfinished[0]}.log"
        last = as_text(log.read_bytes()).strip().rpartition("\n")[2] if log.exists() else "no log"
        self.console.print(
            printable(f"{len(unfinished)} of the jobs ended early. {log}: {last[:500]}")
        )
        return "its Slurm job ended early; grade again"

    @property
    def _name(self) -> str:
        return f"clinic-{digest(str(self.course.folder))[:10]}"

    @property
    def _note(self) -> Path:
        return self.course.folder / "slurm/under-way.json"

    @property
    def _clusters(self) -> str:
        given = _values(self.sbatch_options, "-M|--clusters?")[-1:]
        variables = filter(None, map(os.getenv, ("SBATCH_CLUSTERS", "SLURM_CLUSTERS")))
        return ",".join(given or dict.fromkeys(variables))

    def _script(self, folder: Path) -> str:
        package = shlex.quote(str(Path(clinic.__file__).parent.parent))
        work = ("-m", "clinic", "class", "work", str(self.course.folder), f"{folder}/queue.json")
        return (
            f'#!/bin/sh\nexport PYTHONPATH={package}"${{PYTHONPATH:+:$PYTHONPATH}}"\n'
            f"exec {shlex.join((sys.executable, *work, *self.worker_options))} "
            '"$SLURM_ARRAY_TASK_ID" -j "${SLURM_CPUS_PER_TASK:-1}"\n'
        )

    def _wait(self, clusters: str) -> None:
        pause, longest = _POLL_SECONDS
        while self._jobs_left(clusters):
            time.sleep(pause)
            pause = min(pause * 1.2, longest)

    def _jobs_left(self, clusters: str) -> bool:
        """By name, which needs no accounting database. --all is for hidden partitions."""
        options = ["--all", "--noheader", f"--name={self._name}"]
        options += [f"--clusters={clusters}"] * bool(clusters)
        for _ in range(_MAX_FAILED_POLLS):
            said = _ask(self.course.folder, "squeue", *options)
            if said.returncode == 0:
                return bool(re.sub(r"(?m)^CLUSTER: .*", "", said.stdout).strip())
            time.sleep(1)
        gone = f", or delete {self._note} if the jobs have ended" * self._note.exists()
        advice = f"Run this again when it works{gone}."
        raise MachineError(f"squeue fails. {advice}\n{said.stderr.strip()}")


def sbatch_options(cluster: dict[str, str | None], more: str, cores: int) -> list[str]:
    try:
        words = shlex.split(more)
    except ValueError as error:
        raise InputError(f"--sbatch: {error}. Quote the options as a shell would.") from None
    # Of each option sbatch takes the last, or else its variable.
    gres = [os.getenv("SBATCH_GRES"), *filter(None, [cluster["gres"]]), *_values(words, "--gres")]
    resources = (gres[-1] or "", *_values(words, "--tres-p[a-z-]*")[-1:])
    names_gpus = (
        any(map(_GPU_RESOURCE.search, resources))
        or _values(words, "-G|--gpus(-per-[a-z]*)?")
        or any(name.startswith("SBATCH_GPUS") for name in os.environ)
    )
    gpus = cluster["gpus"] or (None if names_gpus else "1")
    given = cluster | {"gpus": None if gpus == "0" else gpus, "cpus-per-task": str(cores)}
    return [*(f"--{name}={value}" for name, value in given.items() if value), *words]


def _values(words: Sequence[str], names: str) -> list[str]:
    """Of the options whose names fit the pattern: --name=VALUE, -nVALUE, or the next word."""
    option = re.compile(rf"(?:{names})(?:$|(?:=|(?<=^-\w))(.*))")
    found = zip(map(option.fullmatch, words), (*words[1:], ""), strict=False)
    return [match[1] or following for match, following in found if match]


def read_share(queue: Path, number: int) -> tuple[Program, ...]:
    return read_stored(queue, _Queue, FORMAT, "Grade again.").shares[number]


def _ask(folder: Path, *command: str) -> "subprocess.CompletedProcess[str]":
    # A user's SQUEUE_PARTITION and its like would hide jobs that are still under way.
    hiding = ("SQUEUE_", "SLURM_CLUSTERS") if command[0] == "squeue" else ()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(hiding)}
    try:
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
    except FileNotFoundError:
        raise MachineError(
            f"there is no {command[0]} here. Run this on the cluster, or without --slurm."
        ) from None
