"""The subcommand that takes grades out of a course."""

from pathlib import Path
from typing import Annotated

from typer import Option

from clinic.cli.classroom import CourseFolder


def export(
    course: CourseFolder,
    csv: Annotated[Path | None, Option(metavar="FILE", help="A plain table of scores.")] = None,
    gradebook: Annotated[
        Path | None,
        Option(
            "--gradebook",
            "--canvas",
            "--moodle",
            metavar="IN.csv",
            help="Fill in a copy of your Canvas gradebook or Moodle grading worksheet.",
        ),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="OUT.csv", help="That copy. Default: IN-graded.csv.")
    ] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="Its column. Default: the course's title.")
    ] = None,
    scale: Annotated[
        bool, Option("--scale", help="Scale scores to that column's maximum.")
    ] = False,
    feedback: Annotated[Path | None, Option(metavar="DIR", help="A page for each student.")] = None,
    summary: Annotated[Path | None, Option(metavar="FILE", help="A page on the class.")] = None,
    gradescope: Annotated[
        Path | None, Option(metavar="FILE.zip", help="A Gradescope autograder.")
    ] = None,
    toolkit: Annotated[
        str | None, Option(metavar="VERSION", help="The autograder's CUDA. Default: yours.")
    ] = None,
    no_sandbox: Annotated[
        bool, Option("--no-sandbox", help="Let the autograder run students' code unconfined.")
    ] = False,
    gradescope_results: Annotated[
        Path | None, Option(metavar="FILE", help="The results.json that the autograder writes.")
    ] = None,
) -> None:
    """Export the grades. With no option: a CSV, feedback and a summary, in COURSE/export."""
    from clinic.classroom.course import Course
    from clinic.classroom.export.outputs import Request, export_course

    request = Request(
        csv=csv,
        gradebook=gradebook,
        out=out,
        column=column,
        scale=scale,
        feedback=feedback,
        summary=summary,
        gradescope=gradescope,
        toolkit=toolkit,
        no_sandbox=no_sandbox,
        results=gradescope_results,
    )
    for line in export_course(Course(course), request):
        print(line)
