"""Shortening a diagnostic without losing the line that matters."""

MAX_COLUMNS = 500
GAP = "[...]"


def excerpt(text: str, evidence: str, max_lines: int) -> str:
    """The start of `text`, the line `evidence`, and the last line, which often has the verdict."""
    lines = [line[:MAX_COLUMNS] for line in text.splitlines()]
    if len(lines) <= max_lines:
        return "\n".join(lines)
    kept = {*range(max_lines - 4), len(lines) - 1}
    if evidence[:MAX_COLUMNS] in lines:
        kept.add(lines.index(evidence[:MAX_COLUMNS]))
    shown: list[str] = []
    for index, line in enumerate(lines):
        if index in kept and line != GAP:
            shown.append(line)
        elif shown[-1:] != [GAP]:
            shown.append(GAP)
    return "\n".join(shown)
