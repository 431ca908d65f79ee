"""Running one step: limits, cancelling, the sandbox and launchers."""
