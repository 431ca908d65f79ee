"""One student's grade as Gradescope's results.json, which has no way to say "not graded"."""

from itertools import islice
from pathlib import Path

from msgspec import Struct

from clinic.classroom.course import Course
from clinic.classroom.export.wording import failing_step, points_text
from clinic.classroom.grades import TaskGrade, read_grades, share_for
from clinic.errors import InputError
from clinic.report.terminal import printable
from clinic.stages import RUN_STAGES
from clinic.stored import store


class Test(Struct, omit_defaults=True):
    name: str
    status: str
    output: str
    score: float
    max_score: float | None = None


class Results(Struct):
    score: float
    output: str
    tests: list[Test]
    output_format: str = "text"
    test_output_format: str = "text"
    test_name_format: str = "text"


def write_results(course: Course, path: Path) -> None:
    grades = list(islice(read_grades(course), 2))
    if len(grades) != 1:
        raise InputError(
            "--gradescope-results is for a course with one student, as the autograder has it. "
            "--gradescope FILE.zip makes the autograder."
        )
    (grade,) = grades
    judged = [task.record.result for task in grade.tasks if task.record.result]
    no_gpu = all(result.gpu is None for result in judged)
    limited = [no_gpu and "gpu" in each.manifest.needs for each in course.handed_out.values()]
    tests = [_test(course, *each) for each in zip(grade.tasks, limited, strict=True)]
    lines = [f"Adjusted: {each}" for each in grade.adjustments]
    if not judged:
        # Nothing was built, so nothing is known of what this machine could have checked.
        lines.insert(0, "Nothing in this submission could be built. Each task says why.")
        for test in tests:
            test.max_score = None
    elif any(limited):
        most = points_text(sum(test.max_score or 0 for test in tests))
        lines.insert(
            0,
            "This autograder has no GPU, so it scores only the build stages: at most "
            f"{most} of the assignment's {points_text(course.points)} points. Whether a CUDA "
            "program gives the right answer was NOT checked.",
        )
    score = round(sum(test.score for test in tests), 2)
    store(path, Results(score, printable("\n".join(lines)), tests))


def _test(course: Course, task: TaskGrade, build_only: bool) -> Test:
    result, name, points = task.record.result, task.task.name, task.task.points
    earned = round(points * share_for(course, result.earned if result else None), 2)
    score = earned if task.score is None else task.score
    lines = [task.reason, failing_step(task), *(f"Adjusted: {a}" for a in task.record.adjustments)]
    passed = task.state == "solved"
    if build_only and not passed:
        points = max(score, _most_for_building(course, task))
        passed = task.state == "unchecked" and 0 < points == score
        if points:
            name += ": build stages only"
        else:
            name += ": not scored without a GPU"
            lines.insert(0, "This task's points all need a GPU, so none can be earned here.")
    elif task.score is None:
        name += ": not graded"
    output = printable("\n\n".join(filter(None, lines)))
    # Students submit again and again, and must not learn the inputs.
    output = output.replace(f"--seed {course.plan.seed}", "--seed HIDDEN")
    return Test(name, "passed" if passed else "failed", output, score, points)


def _most_for_building(course: Course, task: TaskGrade) -> float:
    if course.handed_out[task.task.name].stage in RUN_STAGES:
        return 0
    return round(task.task.points * share_for(course, "load"), 2)
