"""From what an instructor downloaded to each student's clean files for each task."""

from clinic.classroom.intake.download import Download
from clinic.classroom.intake.model import Submission, TaskFiles

__all__ = ["Download", "Submission", "TaskFiles"]
