"""What one step of a student's program may use."""

from typing import Annotated

from msgspec import Meta, Struct

_Seconds = Annotated[float, Meta(gt=0, le=3600)]
_Megabytes = Annotated[int, Meta(ge=16, le=1 << 20)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    build_seconds: _Seconds = 120
    run_seconds: _Seconds = 20
    memory_mb: _Megabytes = 4096
    disk_mb: _Megabytes = 256
    # Threads count too.
    processes: Annotated[int, Meta(ge=16, le=4096)] = 128
