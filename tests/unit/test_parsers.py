"""Seeded property tests of what reads other programs' text."""

from hypothesis import given
from hypothesis import strategies as st

from clinic.builds.log import read_failure
from clinic.gallery.comments import comments
from clinic.report.excerpt import excerpt
from clinic.results import BUILD_STAGES
from clinic.toolchain.gpu import Gpu, choose_arch, parse_probe
from support.commands import seeded

COMPILE = "nvcc -c a.cu -o a.o"
LINK = "g++ a.o -o app"
WORDS = st.text("abc xyz_(),", min_size=1, max_size=30).map(lambda text: f"  {text}.")
FRAGMENTS = st.sampled_from(
    [COMPILE, LINK, "a.cu(1): error: x", "make: *** [a.o] Error 2", "[1/2] c++", "FAILED: x", "\\"]
)


@seeded
@given(st.lists(st.one_of(FRAGMENTS, st.text(max_size=30)), max_size=12))
def test_any_log_gives_a_build_stage_and_an_error(lines):
    failure = read_failure("\n".join(lines), {COMPILE, LINK})
    assert failure.stage in BUILD_STAGES
    assert failure.errors
    assert COMPILE not in failure.text.split("\n")


@seeded
@given(st.lists(st.lists(WORDS, max_size=3), min_size=1, max_size=5))
def test_each_error_keeps_its_own_lines(details):
    errors = ["\n".join([f"a.cu({i}): error: e", *lines]) for i, lines in enumerate(details)]
    failure = read_failure("\n".join([COMPILE, *errors]), {COMPILE})
    assert (failure.stage, failure.command, list(failure.errors)) == ("compile", COMPILE, errors)


@seeded
@given(st.lists(st.tuples(st.booleans(), WORDS), max_size=8))
def test_comments_are_found_and_strings_are_not(parts):
    lines = [
        f"x; //{text}" if is_comment else f'f("//{text}", \'"\');' for is_comment, text in parts
    ]
    expected = [(i, f"//{text}") for i, (is_comment, text) in enumerate(parts, 1) if is_comment]
    assert comments("a.cu", "\n".join(lines).encode()) == expected


@seeded
@given(st.lists(WORDS, min_size=1, max_size=40), st.integers(0, 39))
def test_an_excerpt_is_short_and_keeps_the_evidence_and_the_end(lines, index):
    evidence = lines[index % len(lines)]
    shown = excerpt("\n".join(lines), evidence, 8).split("\n")
    assert len(shown) <= 8
    assert evidence in shown
    assert shown[-1] == lines[-1]


@seeded
@given(st.lists(st.sampled_from(["name=G", "capability=9.0", "capability=x", "error=e", "?"])))
def test_the_probe_names_a_gpu_or_a_problem(lines):
    state = parse_probe("\n".join(lines))
    assert (state.gpu is None) == bool(state.problem)
    assert state.gpu is None or "error=e" not in lines


def test_the_target_is_the_gpus_own_or_the_nearest_that_the_toolkit_knows():
    targets = [75, 80, 90]
    assert choose_arch(None, None, targets) == "sm_75"
    assert choose_arch(None, Gpu("G", "8.0", False), targets) == "sm_80"
    assert choose_arch(None, Gpu("G", "12.0", False), targets) == "sm_90"
    assert choose_arch("9.0", None, targets) == "sm_90"
