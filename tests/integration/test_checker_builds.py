"""A precompiled header makes checkers sooner, and changes nothing else."""

import pytest

from clinic.builds.cache import BuildCache
from clinic.builds.checkers import CheckerBuilder, can_use_precompiled_header
from clinic.builds.directory import BuildDirectory
from clinic.errors import InputError
from clinic.paths import COMMON

SCALE = (COMMON / "checkers/scale.cpp").read_bytes()


@pytest.fixture(scope="module")
def prepared(toolchain, tmp_path_factory):
    builder = CheckerBuilder(toolchain, BuildCache(tmp_path_factory.mktemp("builds")))
    builder.prepare_for_many()
    return builder


@pytest.mark.parametrize("opening", [b"", b"// Roots.\r\n#include <cmath>\r\n\r\n"])
def test_the_checker_is_the_same_program(prepared, device, opening):
    source = opening + SCALE
    assert can_use_precompiled_header(source)
    assert prepared.build(source).read_bytes() == device.builder.checker(source).read_bytes()


def test_gcc_accepts_the_precompiled_header(prepared, toolchain, monkeypatch):
    """It passes over one that does not fit, and says nothing."""
    if toolchain.compiler.family != "gcc":
        pytest.skip("only gcc gets one")
    logs, run = [], BuildDirectory.run

    def listing_headers(directory, *command):
        succeeded = run(directory, *(each.replace("CXX=g++", "CXX=g++ -H") for each in command))
        logs.append(directory.log)
        return succeeded

    monkeypatch.setattr(BuildDirectory, "run", listing_headers)
    built = prepared.build(b"// Not yet built.\n" + SCALE)
    assert "! ./checker.hpp.gch" in "".join(logs)
    assert [each.name for each in built.parent.iterdir()] == ["checker"]


@pytest.mark.parametrize(
    "source",
    [
        b"#define Plan 1\n" + SCALE,
        b"std::vector<int> sizes;\n" + SCALE,
        SCALE.replace(b'#include "checker.hpp"', b'// Left out. \\\n#include "checker.hpp"'),
        SCALE.replace(b'#include "checker.hpp"', b""),
    ],
    ids=["macro", "code first", "continued comment", "no include"],
)
def test_a_checker_that_would_not_compile_by_hand_is_still_refused(prepared, source):
    with pytest.raises(InputError, match="the checker does not compile"):
        prepared.build(source)
