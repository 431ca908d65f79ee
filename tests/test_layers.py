"""Imports run one way, down the list in docs/architecture.md."""

import re

from clinic.paths import ROOT

LAYERS = [
    {"cli"},
    {"classroom", "explain", "learn", "site"},
    {"proof"},
    {"report"},
    {"judge"},
    {"trial"},
    {"gallery", "toolchain"},
]


def test_a_package_imports_only_itself_and_those_below_it():
    depth = {name: level for level, names in enumerate(LAYERS) for name in names}
    package = ROOT / "tools/clinic"
    assert {each.parent.name for each in package.glob("*/__init__.py")} == set(depth)
    upward = [
        (path.name, imported)
        for path in package.glob("*/**/*.py")
        for imported in re.findall(r"^\s*(?:from|import) clinic\.(\w+)", path.read_text(), re.M)
        for own in path.relative_to(package).parts[:1]
        if imported != own and depth.get(imported, 99) <= depth[own]
    ]
    assert upward == []
