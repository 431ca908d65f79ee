"""Imports run one way, down the list in docs/architecture.md."""

import re

from clinic.paths import ROOT

PACKAGE = ROOT / "tools/clinic"
LAYERS = [
    {"cli"},
    {"classroom", "learn", "site"},
    {"explain", "verify"},
    {"report"},
    {"judge"},
    {"devices"},
    {"builds"},
    {"process"},
    {"gallery", "toolchain"},
]


def imports_of(path):
    return re.findall(r"^\s*(?:from|import) clinic\.(\w+)", path.read_text(), re.M)


def test_a_package_imports_only_itself_and_those_below_it():
    depth = {name: level for level, names in enumerate(LAYERS) for name in names}
    assert {each.parent.name for each in PACKAGE.glob("*/__init__.py")} == set(depth)
    upward = [
        (path.name, imported)
        for path in PACKAGE.glob("*/**/*.py")
        for imported in imports_of(path)
        for own in path.relative_to(PACKAGE).parts[:1]
        if imported != own and depth.get(imported, 99) <= depth[own]
    ]
    assert upward == []
