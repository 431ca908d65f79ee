"""The emulator as one object file, built on first use for this toolkit and this processor."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path

from clinic.builds.cache import BuildCache, BuildRecord
from clinic.errors import MachineError, stop_if_disk_is_full
from clinic.files import digest, read_files, write_files
from clinic.paths import EMULATOR, cache_folder
from clinic.process.scratch import scratch_folder
from clinic.process.step import run_step
from clinic.toolchain.query import ask
from clinic.toolchain.tools import Toolchain

# Given the number of steps, it yields what to call after each.
ShowProgress = Callable[[int], AbstractContextManager[Callable[[], None]]]
_OBJECT = "emulator.o"
_SECONDS_A_FILE = 900


def emulator_library(toolchain: Toolchain, jobs: int, show_progress: ShowProgress) -> Path:
    files = {k: v for k, v in read_files(EMULATOR).items() if not k.startswith("tests/")}
    flags = [each for each in files["flags.txt"].decode().splitlines() if each.startswith("-")]
    # A cache may be shared by machines whose processors differ.
    processor = ask(toolchain.compiler.cxx, *flags, "-dM", "-E", "-x", "c++", "-") or ""
    sources = [each for each in files if each.endswith(".cpp")]

    def build(products: Path) -> BuildRecord:
        with scratch_folder() as scratch, show_progress(len(sources)) as advance:
            environment, folder = toolchain.build_environment(scratch), scratch / "emulator"
            write_files(folder, files)

            def compiler(*arguments: str) -> None:
                done = run_step(("g++", *arguments), folder, environment, _SECONDS_A_FILE)
                if not done.succeeded:
                    stop_if_disk_is_full(done.output)
                    problem = f"the emulator does not build with {toolchain.compiler}"
                    advice = "Choose another compiler with --host-compiler."
                    raise MachineError(f"{problem}:\n{done.output[-2000:]}", advice)

            def compile_one(source: str) -> str:
                headers = ("-I.", "-isystem", str(toolchain.toolkit.include))
                compiler(*flags, *headers, "-c", source, "-o", f"{source}.o")
                advance()
                return f"{source}.o"

            with ThreadPoolExecutor(jobs) as pool:
                objects = list(pool.map(compile_one, sources))
            compiler("-r", "-nostdlib", *objects, "-o", str(products / _OBJECT))
        return BuildRecord(True, "", (), (_OBJECT,))

    key = digest(toolchain.identity, *sorted(processor.splitlines()), files)
    return BuildCache(cache_folder() / "builds").get(key, build).folder / _OBJECT
