"""Drives tools/emulator: builds it, builds a program for it, and reads what it found."""
