"""An object is shared between programs only when nothing that it depends on differs."""

import pytest

from clinic.builds.objects import shareable_objects

FILES = {"Makefile": b"", "a.cu": b'#include "b.cu"', "b.cu": b"", "c.cu": b"", "a.hpp": b""}
COMMANDS = ["nvcc -arch=sm_75 -c a.cu -o a.o", "nvcc a.o -o app"]


def key(files=None, commands=COMMANDS):
    return shareable_objects(FILES | (files or {}), commands).get("a.o")


@pytest.mark.parametrize("name", ["Makefile", "c.cu"])
def test_a_file_that_the_compile_does_not_read_changes_nothing(name):
    assert key({name: b"other"}) == key() is not None


@pytest.mark.parametrize("name", ["a.cu", "b.cu", "a.hpp", "new.h"])
def test_a_file_that_it_may_read_changes_the_key(name):
    assert key({name: b"other"}) not in (key(), None)


def test_a_flag_changes_the_key():
    assert key(commands=["nvcc -arch=sm_90 -c a.cu -o a.o"]) not in (key(), None)


def test_a_build_file_with_unseen_effects_shares_nothing():
    assert key({"Makefile": b"export NVCC_APPEND_FLAGS = -G"}) is None
    assert key(commands=[*COMMANDS, "strip a.o"]) is None
    assert key(commands=["echo '#define X' > x.h", *COMMANDS]) is None
