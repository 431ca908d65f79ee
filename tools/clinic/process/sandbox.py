"""Running a step of a stranger's program in bubblewrap.

Each step gets a copy of its scratch folder on a small disk of its own, and only plain files come
back. So nothing outside ever opens a link or a pipe that the program made.
"""

import os
import shutil
import tarfile
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from clinic.errors import MachineError
from clinic.process.limits import Limits
from clinic.process.step import Finished, run_step

MAX_OUTPUT_BYTES = 512 << 10
_MAX_FILES_BACK = 2000
_END_OF_ARCHIVE = bytes(1024)
_STARTED = "started\n"
_SCRIPT = """\
keep=$1; shift
tar -xf /inbox --warning=none && cd program || exit
echo started
"$@"
status=$?
cd .. && tar -chf /outbox --format=posix --hard-dereference -T /dev/null $keep 2>/dev/null
exit $status
"""
# The range that systemd keeps for short-lived users.
_SPARE_USERS = range(61184, 65519)


@dataclass(frozen=True)
class Sandbox:
    bwrap: Path
    limits: Limits
    # bubblewrap's options for what may be read.
    view: tuple[str, ...]

    def run(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        seconds: float,
        keep: Sequence[str] = (),
        gpu: bool = False,
    ) -> Finished:
        """`folder` is program/ in a scratch folder. `keep` are shell patterns from the latter."""
        scratch = folder.parent
        with tempfile.TemporaryDirectory(prefix="clinic-") as post:
            inbox, outbox = Path(post, "inbox"), Path(post, "outbox")
            _pack(scratch, inbox)
            outbox.touch()
            for each in (inbox, outbox):
                each.chmod(0o666)
            mounts = ("--ro-bind", str(inbox), "/inbox", "--bind", str(outbox), "/outbox")
            whole = (
                *(str(self.bwrap), *self._walls(scratch, gpu), *mounts, "--remount-ro", "/"),
                *(*_as_nobody(), *self._caps(), "sh", "-c", _SCRIPT, "sh", " ".join(keep)),
                *command,
            )
            finished = run_step(
                whole, scratch, environment, seconds, MAX_OUTPUT_BYTES, self._over_memory
            )
            if not finished.output.startswith(_STARTED):
                said = finished.output.strip()[-300:] or finished.stopped
                raise MachineError(f"the sandbox did not start: {said}")
            if not finished.stopped:
                _require_whole(outbox)
                _unpack(outbox, scratch, self.limits.disk_mb << 20)
        return replace(finished, output=finished.output.removeprefix(_STARTED))

    def _walls(self, scratch: Path, gpu: bool) -> list[str]:
        def disk(place: object) -> tuple[str, ...]:
            size = str(self.limits.disk_mb << 20)
            return ("--perms", "1777", "--size", size, "--tmpfs", str(place))

        options = ["--die-with-parent", "--unshare-pid", "--unshare-net", "--unshare-ipc"]
        options += ["--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL"]
        if os.geteuid() == 0:
            options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            options += ["--unshare-user", "--disable-userns"]
        options += ["--proc", "/proc", "--dev", "/dev", *disk("/dev/shm"), *disk("/tmp")]
        if gpu:
            options += ["--ro-bind-try", "/sys", "/sys"]
            # dxg is the GPU under WSL.
            for device in (*Path("/dev").glob("nvidia*"), *Path("/dev").glob("dxg")):
                options += ["--dev-bind", str(device), str(device)]
        parents = (each for parent in reversed(scratch.parents) for each in ("--dir", str(parent)))
        options += [*parents, *self.view, *disk(scratch), "--remount-ro", "/dev"]
        return [*options, "--chdir", str(scratch)]

    def _caps(self) -> tuple[str, ...]:
        limits = self.limits
        # Not the address space: CUDA reserves far more of that than it uses. The limit on a file
        # is for the outbox, which must be able to hold a full disk.
        return (
            *("prlimit", f"--data={limits.memory_mb << 20}", f"--nproc={limits.processes}"),
            *(f"--fsize={2 * limits.disk_mb << 20}", "--nofile=1024", "--core=0"),
        )

    def _over_memory(self, leader: int) -> str | None:
        """The kernel's limit is for each process, and leaves out shared memory. This is for all."""
        pages, waiting = 0, [str(leader)]
        while waiting:
            process = Path("/proc", waiting.pop())
            with suppress(OSError):
                pages += int((process / "statm").read_bytes().split()[1])
                for thread in (process / "task").iterdir():
                    waiting += (thread / "children").read_text().split()
        most = self.limits.memory_mb
        over = pages * os.sysconf("SC_PAGE_SIZE") > most << 20
        return f"it was stopped for using more than {most} MB of memory" if over else None


def _as_nobody() -> tuple[str, ...]:
    """No limit on processes binds root. It counts by user, so each thread has a user of its own."""
    if os.geteuid() != 0:
        return ()
    user = _SPARE_USERS[threading.get_native_id() % len(_SPARE_USERS)]
    identity = (f"--reuid={user}", f"--regid={user}", "--clear-groups")
    return ("setpriv", *identity, "--inh-caps=-all", "--ambient-caps=-all")


def _pack(scratch: Path, inbox: Path) -> None:
    with tarfile.open(inbox, "w") as archive:
        for each in scratch.iterdir():
            archive.add(each, each.name)


def _require_whole(outbox: Path) -> None:
    """The step's last act is to write it, so this shows that the step was not cut short."""
    size = outbox.stat().st_size
    with outbox.open("rb") as archive:
        archive.seek(max(size - len(_END_OF_ARCHIVE), 0))
        if archive.read() != _END_OF_ARCHIVE or size % tarfile.RECORDSIZE:
            raise MachineError(
                "nothing whole came back from the sandbox: it was killed, its products passed the "
                f"cap on disk, or {outbox.parent.parent} is full"
            )


def _unpack(outbox: Path, scratch: Path, room: int) -> None:
    """The archive is the program's own work. Whatever is wrong with it, the rest is left out."""
    with suppress(tarfile.TarError, ValueError), tarfile.open(outbox, "r:") as archive:
        for _, member in zip(range(_MAX_FILES_BACK), archive, strict=False):
            name = PurePosixPath(member.name)
            # The scratch folder's other parts hold links to the tools.
            allowed = member.name == "headers" or name.parts[:1] == ("program",)
            room -= max(member.size, 0)
            if room < 0 or not allowed or ".." in name.parts or not member.isreg():
                continue
            source, path = archive.extractfile(member), scratch / name
            assert source is not None
            with suppress(FileExistsError, IsADirectoryError, NotADirectoryError, OverflowError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as target:
                    shutil.copyfileobj(source, target)
                path.chmod(0o755 if member.mode & 0o100 else 0o644)
                os.utime(path, (member.mtime, member.mtime))
