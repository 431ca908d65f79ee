"""From what an instructor downloaded to each student's clean files for each task."""

from clinic.classroom.intake.download import Download
from clinic.classroom.intake.model import HandIn, TaskFiles

__all__ = ["Download", "HandIn", "TaskFiles"]
