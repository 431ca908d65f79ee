"""Remarks for the user that are no part of a subcommand's output, and counts in words."""

import sys


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
