"""Running the user's command as they would, and keeping a copy of what it prints."""

import os
import select
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from clinic.explain.source import MAX_BYTES

_CHUNK = 1 << 16
_POLL_SECONDS = 0.1
_STDERR = 2


def relay(command: Sequence[str], log: IO[bytes], output: int) -> int:
    """The exit status, as a shell gives it. Standard output goes to the descriptor `output`."""
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except OSError as error:
        absent = isinstance(error, FileNotFoundError)
        _speak_for_shell(f"{command[0]}: {'command not found' if absent else error.strerror}", log)
        return 127 if absent else 126
    with process:
        try:
            _copy(process, log, output)
            status = process.wait()
        except BaseException:
            process.terminate()
            raise
    if status < 0:
        _speak_for_shell(f"{command[0]}: {signal.strsignal(-status)}", log)
    return 128 - status if status < 0 else status


def _speak_for_shell(message: str, log: IO[bytes]) -> None:
    line = os.fsencode(f"{message}\n")
    _write(_STDERR, line)
    log.write(line)


def _copy(process: "subprocess.Popen[bytes]", log: IO[bytes], output: int) -> None:
    assert process.stdout and process.stderr
    # Standard output first: make prints a command there before the command prints its errors.
    targets = {process.stdout: output, process.stderr: _STDERR}
    unfinished = dict.fromkeys(targets, b"")
    while targets:
        # A server that the command leaves running may hold the pipes open for ever.
        has_ended = process.poll() is not None
        ready = select.select(list(targets), [], [], 0 if has_ended else _POLL_SECONDS)[0]
        if has_ended and not ready:
            break
        for pipe in ready:
            chunk = os.read(pipe.fileno(), _CHUNK)
            if not (chunk and _write(targets[pipe], chunk)):
                pipe.close()
                del targets[pipe]
            # Whole lines only, or the two streams would cut into each other.
            text = unfinished[pipe] + chunk
            cut = len(text) if len(text) > _CHUNK else text.rfind(b"\n") + 1
            unfinished[pipe] = text[cut:]
            if log.tell() <= MAX_BYTES:
                log.write(text[:cut])
    log.writelines(rest + b"\n" for rest in unfinished.values() if rest)


def _write(descriptor: int, content: bytes) -> bool:
    """False once the reader has gone, as after `| head`."""
    with suppress(BrokenPipeError):
        while content:
            content = content[os.write(descriptor, content) :]
    return not content
