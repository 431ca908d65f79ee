"""The instructor's verbs."""

import typer

classroom = typer.Typer(help="Set an assignment, grade it, and export the grades.")
