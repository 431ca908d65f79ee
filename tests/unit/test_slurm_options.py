"""What is asked of sbatch and squeue, with stand-ins for several clusters."""

import io
import os
import sys
from types import SimpleNamespace

import pytest
from rich.console import Console

from clinic.classroom.programs import Program
from clinic.classroom.slurm import Slurm, sbatch_options
from clinic.errors import InputError

NOTHING = dict.fromkeys(("partition", "account", "gpus", "gres"))
# The file of a cluster's name has a mark for each poll that its job is to last.
STAND_IN = f"""#!{sys.executable} -IS
import argparse, os, pathlib, sys
here = pathlib.Path(__file__).parent
parser = argparse.ArgumentParser()
parser.add_argument("-M", "--clusters", "--cluster", default=os.getenv("SLURM_CLUSTERS"))
parser.add_argument("-a", "--all", action="store_true")
options = parser.parse_known_args([each for each in sys.argv if "array" not in each])[0]
if __file__.endswith("sbatch"):
    named = options.clusters or os.getenv("SBATCH_CLUSTERS")
    cluster = (named or "home").replace("all", "gpu").split(",")[-1]
    if cluster not in ("home", "gpu"):
        sys.exit("sbatch: error: no such cluster")
    (here / cluster).write_text("..")
    print(f"7;{{cluster}}" if named else 7)
    sys.exit()
for cluster in (options.clusters or "home").replace("all", "home,gpu").split(","):
    if cluster not in ("home", "gpu"):
        sys.exit("squeue: error: no such cluster")
    if options.clusters:
        print("CLUSTER:", cluster)
    # The partition is hidden.
    if options.all and (here / cluster).exists() and (left := (here / cluster).read_text()):
        (here / cluster).write_text(left[1:])
        print("   7_0 hidden clinic me R")
"""


@pytest.fixture(autouse=True)
def _no_settings_of_the_user(monkeypatch):
    for name in [each for each in os.environ if each.startswith(("SLURM_", "SBATCH_"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("more", "gres", "added"),
    [
        ("", None, True),
        ("--gres-flags=enforce-binding", None, True),
        ("--gres-flags enforce-binding", None, True),
        ("--gpu-bind=closest --gpu-freq high", None, True),
        ("--mem-per-gpu=8G --comment gpu", None, True),
        ("--gres=tmp:10G", None, True),
        ("--gres tmp:10G,gpumem:8G --partition gpu", None, True),
        ("", "tmp:10G", True),
        ("--gres=tmp:10G", "gpu:1", True),
        ("--gres=tmp:10G,gpu:a100:1", None, False),
        ("--gres gpu", None, False),
        ("--gres=shard:1", None, False),
        ("", "gpu:2", False),
        ("--gpus-per-node=1", None, False),
        ("--gpus-per-t 1 -n 1", None, False),
        ("--tres-per-task=gres/gpu=1", None, False),
        ("--gpus 2", None, False),
        ("-G 2", None, False),
        ("-Ga100:1", None, False),
    ],
)
def test_one_gpu_is_asked_for_unless_the_options_ask_for_some(more, gres, added):
    options = sbatch_options(NOTHING | {"gres": gres}, more, 4)
    assert ("--gpus=1" in options) == added
    assert " ".join(options).endswith(more)


def test_gpus_that_the_environment_or_the_command_asks_for(monkeypatch):
    assert sbatch_options(NOTHING | {"gpus": "0"}, "", 4) == ["--cpus-per-task=4"]
    assert "--gpus=a100:2" in sbatch_options(NOTHING | {"gpus": "a100:2"}, "--gres=tmp:1G", 4)
    monkeypatch.setenv("SBATCH_GRES", "gpu:a100:1")
    assert "--gpus=1" not in sbatch_options(NOTHING, "", 4)
    assert "--gpus=1" in sbatch_options(NOTHING, "--gres=tmp:1G", 4)


@pytest.fixture
def slurm(tmp_path, monkeypatch):
    """Call it with the options for sbatch."""
    for name in ("sbatch", "squeue"):
        (tmp_path / name).write_text(STAND_IN)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    # A wait that would never end runs out of these.
    pauses = [None] * 10
    monkeypatch.setattr("time.sleep", lambda _: pauses.pop())
    course, console = SimpleNamespace(folder=tmp_path), Console(file=io.StringIO())
    return lambda more: Slurm(course, sbatch_options(NOTHING, more, 1), (), 1, console)


def interrupt(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("more", "variable", "cluster"),
    [
        ("", None, "home"),
        ("--clusters=gpu", None, "gpu"),
        ("--cluster gpu", None, "gpu"),
        ("-Mhome,gpu", None, "gpu"),
        ("-M all", None, "gpu"),
        ("", "SBATCH_CLUSTERS", "gpu"),
        ("", "SLURM_CLUSTERS", "gpu"),
        ("-M home", "SLURM_CLUSTERS", "home"),
    ],
)
def test_jobs_are_waited_for_where_they_are(slurm, tmp_path, monkeypatch, more, variable, cluster):
    if variable:
        monkeypatch.setenv(variable, "gpu")
    slurm(more).judge([Program("task-1", "a")])
    assert (tmp_path / cluster).read_text() == ""

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("time.sleep", interrupt)
        slurm(more).judge([Program("task-1", "a")])
    assert (tmp_path / cluster).read_text() == "."
    # Even from another shell, with other options.
    monkeypatch.delenv("SBATCH_CLUSTERS", raising=False)
    monkeypatch.setenv("SLURM_CLUSTERS", "gpu" if cluster == "home" else "home")
    slurm("").wait_for_earlier()
    assert (tmp_path / cluster).read_text() == ""


def test_a_cluster_that_sbatch_refused_is_not_asked_again(slurm):
    with pytest.raises(InputError, match="no such cluster"):
        slurm("-M gpo").judge([Program("task-1", "a")])
    slurm("-M gpu").wait_for_earlier()
