"""Users' bytes as text."""

from hypothesis import given
from hypothesis import strategies as st

from clinic.files import as_text
from support.commands import seeded

TEXT = st.text("ab ,;+/\n\r\t\x1bé€ñüßØ\N{NO-BREAK SPACE}Ã©王ő")


@seeded
@given(TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_something_else(text, encoding):
    assert as_text(text.encode(encoding)) == text


def test_what_excel_saves_on_windows():
    assert as_text("101;José Müller;5 €".encode("cp1252")) == "101;José Müller;5 €"


@seeded
@given(st.binary())
def test_any_bytes_give_text(content):
    assert len(as_text(content)) <= len(content)
