"""A page for each student. It is given only what the handout says of each task."""

from pathlib import Path

from clinic.classroom.course import Course
from clinic.classroom.export.pages import write_page
from clinic.classroom.export.wording import deadline_notes
from clinic.classroom.grades import read_grades
from clinic.classroom.records import file_stem


def write_feedback(course: Course, folder: Path) -> int:
    """Returns the number of pages."""
    symptoms = {name: task.manifest.symptom for name, task in course.handed_out.items()}
    pages = 0
    for grade in read_grades(course):
        write_page(
            folder / f"{file_stem(grade.person.id)}.html",
            "feedback.html",
            title=course.plan.title,
            maximum=course.points,
            symptoms=symptoms,
            grade=grade,
            notes=deadline_notes(grade, course.plan.deadline),
        )
        pages += 1
    return pages
