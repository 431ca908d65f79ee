"""Grades as a CSV, a filled-in gradebook, pages, or an autograder's results."""
