"""Keeps users' text from acting on a terminal, or reordering the text around it."""

import re

from basketsql.errors import without_passwords

# Control codes, and the marks that reorder text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str, keep: str = "") -> str:
    return _ACTIVE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def one_line(message: str) -> str:
    return inert(re.sub(r"\s*\n\s*", " ", without_passwords(message)))
