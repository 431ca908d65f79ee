"""The cache stays under its cap. Each step is a process, as a command is."""

import os
import subprocess
import sys

import pytest

from support.commands import clinic, copy_lesson, environment, run

PROGRAM = """
import sys
from clinic.builds.cache import BuildCache, BuildRecord
from clinic.builds.objects import ObjectStore
from clinic.files import digest
from clinic.paths import cache_folder

def build(products):
    print("built")
    (products / "app").write_bytes(bytes(1_000_000))
    return BuildRecord(True, "", (), ("app",))

cache, objects = BuildCache(cache_folder() / "builds"), ObjectStore(cache_folder() / "objects")
apps = [cache.get(digest(name), build).folder / "app" for name in sys.argv[2:]]
if sys.argv[1] == "objects":
    for name, app in zip(sys.argv[2:], apps):
        objects.offer(digest(name), app)
if sys.argv[1] == "wait":
    print("holding", flush=True)
    input()
assert all(app.read_bytes() for app in apps)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CLINIC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CLINIC_CACHE_MB", "5")
    return tmp_path / "cache"


def use(names, mode="plain"):
    """How many of them had to be built."""
    done = run(sys.executable, "-c", PROGRAM, mode, *names)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.count("built")


def megabytes(cache):
    return sum(path.stat().st_size for path in cache.rglob("*") if path.is_file()) / 1e6


def test_the_least_recently_used_goes_first(cache):
    for name in "bcdefgh":
        use(["a", name])
        assert megabytes(cache) <= 5
    assert (use("ahg"), use("b")) == (0, 1)


def test_a_run_that_outgrows_the_cap_keeps_its_builds_to_its_end(cache):
    assert use("abcdefghij", "objects") == 10
    assert 3 < megabytes(cache) <= 5


def test_what_another_run_holds_stays(cache):
    command = (sys.executable, "-c", PROGRAM, "wait", "a", "b")
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as other:
        assert "holding\n" in other.stdout
        use("cdefghij")
        assert megabytes(cache) <= 5
        other.communicate("\n")
    assert other.returncode == 0


def test_an_uncounted_cache_is_trimmed_and_a_strangers_files_are_not(cache):
    (cache / "logs").mkdir(parents=True)
    for name in ("diary.log", *(f"link-order-broken-{n:08x}.log" for n in range(9))):
        (cache / "logs" / name).write_bytes(bytes(1_000_000))
        os.utime(cache / "logs" / name, (0, 0))
    use("a")
    assert (cache / "logs/diary.log").exists()
    assert megabytes(cache) <= 1 + 5


def test_under_the_cap_nothing_is_scanned(cache):
    use("a")
    spy = "import os; os.scandir = lambda path, real=os.scandir: print(path) or real(path)\n"
    assert f"{cache}/builds\n" not in run(sys.executable, "-c", spy + PROGRAM, "", "a", "b").stdout


@pytest.mark.parametrize("value", ["lots", "-1"])
def test_a_cap_that_is_no_number_is_refused(cache, tmp_path, value):
    copy_lesson(tmp_path / "gallery", "host-scale")
    done = clinic("verify", "--lessons", tmp_path / "gallery", env={"CLINIC_CACHE_MB": value})
    assert (done.returncode, "CLINIC_CACHE_MB" in done.stderr) == (2, True)
