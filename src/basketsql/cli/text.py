"""Keeps users' text from acting on a terminal."""

import re

# Control codes, and the marks that reorder text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str, keep: str = "") -> str:
    return _ACTIVE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def one_line(message: str) -> str:
    # A URL in the wrong place, such as the source's, gets quoted back.
    message = re.sub(r"(://[^:/\s]*:)\S*@", r"\1***@", message)
    return inert(re.sub(r"\s*\n\s*", " ", message))
