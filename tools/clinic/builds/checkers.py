"""Building checkers, which takes only the host compiler."""

import re
from pathlib import Path

from clinic.builds.cache import BuildCache, BuildRecord
from clinic.builds.directory import BuildDirectory, NotToBeCached
from clinic.builds.log import read_failure
from clinic.errors import InputError, MachineError
from clinic.files import Files, checker_support, digest, program_support
from clinic.process.scratch import scratch_folder
from clinic.toolchain.tools import Toolchain

# Raise it when a change here alters what a cached build holds.
_BUILD_FORMAT = "3"
_LIBRARY = "checker-library.o"
_PRECOMPILED = "checker.hpp.gch"
_PRECOMPILE = f"{_PRECOMPILED}: ; $(CXX) $(CHECKER_FLAGS) $(COMMON)/checker/checker.hpp -o $@"
_OPENING = re.compile(rb'(?:(?://[^\n\\]*|#include <\w+>|)\r?\n)*#include "checker\.hpp"')


def can_use_precompiled_header(source: bytes) -> bool:
    """Reading checker.hpp first means the same only if no more than standard headers precede it."""
    return _OPENING.match(source) is not None


class CheckerBuilder:
    def __init__(self, toolchain: Toolchain, cache: BuildCache) -> None:
        self._toolchain, self._cache = toolchain, cache
        self._precompiled: Path | None = None

    def build(self, source: bytes) -> Path:
        library = self._part(_LIBRARY, {}).read_bytes()
        precompiled = self._precompiled if can_use_precompiled_header(source) else None
        return self._part("checker", {"plan.cpp": source, _LIBRARY: library}, precompiled)

    def prepare_for_many(self) -> None:
        """Precompiling checker.hpp costs as much as two checkers, and saves a third of each."""
        self._part(_LIBRARY, {})
        # clang refuses a precompiled header once the folder that it was made in has gone.
        if self._toolchain.compiler.family == "gcc":
            self._precompiled = self._part(_PRECOMPILED, {})

    def _part(self, target: str, files: Files, precompiled: Path | None = None) -> Path:
        common = {**program_support(), **checker_support()}

        def build(products: Path) -> BuildRecord:
            with scratch_folder() as scratch:
                directory = BuildDirectory(scratch, self._toolchain, files, common, "program")
                settings = ["COMMON=../common", "CHECKER=plan.cpp", f"--eval={_PRECOMPILE}"]
                if precompiled:
                    (directory.folder / _PRECOMPILED).symlink_to(precompiled)
                    settings.append("CXX=g++ -include checker.hpp")
                make = ("make", "--silent", "-f", "../common/checker.mk")
                succeeded = directory.run(*make, *settings, target)
                for path in directory.folder.iterdir():
                    if path.name != target:
                        path.unlink()
                return directory.finish(succeeded, directory.folder, products)

        key = digest(_BUILD_FORMAT, self._toolchain.host_identity, target, files, common)
        try:
            built = self._cache.get(key, build)
        except NotToBeCached:
            raise MachineError(
                "the checker's build exceeded a time or memory limit. Try again."
            ) from None
        if not built.record.succeeded:
            error = read_failure(built.record.log, ()).headline.replace("plan.cpp:", "line ")
            raise InputError(f"the checker does not compile: {error}")
        return built.folder / target
