"""Failures that reach the user as a message and an exit status, never as a traceback."""


class ClinicError(Exception):
    exit_status = 3

    def __init__(self, problem: str, advice: str = "") -> None:
        """Give `advice` apart where a caller shows it apart."""
        super().__init__(f"{problem}\n{advice}" if advice else problem)
        self.problem, self.advice = problem, advice


class InputError(ClinicError):
    """Bad usage, or a bad file."""

    exit_status = 2


class MachineError(ClinicError):
    """The work cannot be done on this machine as it is."""


class DiskFullError(MachineError):
    """Ends the whole run: every other lesson would fail in the same way."""

    def __init__(self, place: object = None) -> None:
        super().__init__(
            f"the disk is full{f' at {place}' if place else ''}. Free some space, or point TMPDIR "
            "and CLINIC_CACHE at another disk, and run the command again; finished builds are kept."
        )


def stop_if_disk_is_full(message: str, place: object = None) -> None:
    if "No space left on device" in message or "Disk quota exceeded" in message:
        raise DiskFullError(place)
