"""What the tests of `clinic explain` share."""

import io
from functools import cache

from clinic.explain.diagnose import diagnose
from clinic.gallery.catalogue import Gallery
from clinic.gallery.signs import read_causes
from clinic.paths import LESSONS


@cache
def causes():
    return read_causes(Gallery(LESSONS))


def findings(text):
    content = text if isinstance(text, bytes) else text.encode()
    return diagnose(io.BytesIO(content), causes()).findings


def ids(text):
    return [each.id for each in findings(text)]


def bugs(text):
    """The likeliest cause of each separate bug."""
    return [each.id for each in findings(text) if each.rank == 1]
