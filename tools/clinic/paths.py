"""Where the product's own files are, and where it keeps the user's."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package; a checkout has them at its top.
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent
COMMON = ROOT / "common"
LESSONS = ROOT / "lessons"
EMULATOR = ROOT / "tools/emulator"


def cache_folder() -> Path:
    import platformdirs

    return Path(
        os.environ.get("CLINIC_CACHE") or platformdirs.user_cache_dir("cuda-clinic")
    ).absolute()


def data_folder() -> Path:
    import platformdirs

    return Path(
        os.environ.get("CLINIC_DATA") or platformdirs.user_data_dir("cuda-clinic")
    ).absolute()
