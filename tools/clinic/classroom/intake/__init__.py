"""From what an instructor downloaded to each student's clean files for each task."""
