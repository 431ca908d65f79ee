"""The judge: what a program was to do, and what it did, give its result."""

from msgspec.structs import replace

from clinic.gallery.manifest import Expectation
from clinic.judge.credit import stage_earned
from clinic.judge.program import judge_broken, judge_fixed
from clinic.judge.repair import Repair, judge_repair
from clinic.results import Cause, MachineFailed, Outcome, Result, Unchanged

# To fail as expected; to be a repair; or, as a lesson's own fix, just to be right.
Goal = Expectation | Repair | None


def judge(goal: Goal, outcome: Outcome) -> Result:
    if isinstance(goal, Repair) and not (outcome.error and not goal.is_unchanged):
        result = judge_repair(goal, outcome)
        return replace(result, earned=stage_earned(goal, result))
    if outcome.error:
        return Result("error", MachineFailed(outcome.error), outcome)
    return judge_broken(goal, outcome) if isinstance(goal, Expectation) else judge_fixed(outcome)


def unchanged(why_untried: Cause | None = None) -> Result:
    """Of the files as they were handed out, where they are not even built."""
    return Result("fix-fails", Unchanged(why_untried))
