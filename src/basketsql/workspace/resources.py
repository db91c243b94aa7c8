"""Where sql/ and warehouse/ are: inside the package when installed, beside src/ in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent
