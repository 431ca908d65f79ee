"""Assignments: from a handout to a filled-in gradebook."""
