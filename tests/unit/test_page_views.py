"""A lesson's page, as views other than the Markdown file show it."""

import pytest

from clinic.gallery.excerpts import without_diff

DIFF = "<!-- diff -->\n```diff\n+a: b\n```\n<!-- /diff -->\n\n"


@pytest.mark.parametrize("end", [":", "."])
def test_no_sentence_leads_up_to_a_diff_that_is_left_out(end):
    assert without_diff(f"Note: add it{end}\n\n{DIFF}Then:\n") == "Note: add it.\n\nThen:\n"
