"""Running a GPU step through a command such as `srun --gpus=1`, perhaps on another machine."""

import shlex
from collections.abc import Mapping, Sequence
from os import environ
from pathlib import Path

from clinic.errors import MachineError
from clinic.process.step import MAX_OUTPUT_BYTES, Finished, run_step
from clinic.results import Limit
from clinic.toolchain.environment import GPU_VARIABLES

QUEUE_SECONDS = 3600.0
_TIMED_OUT = 124


def run_through(
    launcher: Sequence[str],
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    seconds: float,
) -> Finished:
    """The launcher gets the user's environment. The step gets ours, and the GPU that it was given.

    The step's output and status come back in files, apart from the launcher's own, and its time
    limit starts only when it does."""
    script, output, status = (folder.parent / name for name in ("step.sh", "output", "status"))
    given_gpu = " ".join(f'${{{name}+"{name}=${name}"}}' for name in GPU_VARIABLES)
    settings = [f"{name}={value}" for name, value in environment.items()]
    limited = shlex.join((*settings, "timeout", "--kill-after=2", f"{seconds:g}", *command))
    script.write_text(
        f"cd {shlex.quote(str(folder))} || exit\n"
        f"env -i {given_gpu} {limited} </dev/null >../{output.name} 2>&1\n"
        f"echo $? >../{status.name}\n"
    )
    try:
        launched = run_step(
            (*launcher, "sh", str(script)), folder, environ, seconds + QUEUE_SECONDS
        )
    except (FileNotFoundError, PermissionError) as error:
        raise MachineError(f"--launcher: cannot start {launcher[0]}: {error.strerror}.") from None
    if not status.exists():
        said = launched.output.strip()[-300:] or "it printed nothing"
        raise MachineError(
            f"--launcher: `{shlex.join(launcher)}` did not run the step: {said}. Try it by hand; "
            f"the machine that it runs on must see {folder.parent.parent} (set by CLINIC_CACHE)."
        )
    code = int(status.read_text())
    with output.open("rb") as file:
        text = file.read(MAX_OUTPUT_BYTES).decode(errors="replace")
    return Finished(code, text, Limit("time", seconds) if code == _TIMED_OUT else None)
