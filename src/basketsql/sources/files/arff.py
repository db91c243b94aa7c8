"""The syntax of Weka's ARFF."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from basketsql.errors import InputError

# Nothing here gives back what it has matched, so the time is linear in a line's length.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[{},]|%.*|[^ \t{},'"][^ \t{},]*+|['"].*""")
_QUOTED = re.compile(r"""(['"])((?:[^\\]|\\.)*?)\1""")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|[0-7]{1,3}|.)")
_KINDS = {"numeric": "number", "real": "number", "integer": "number", "string": "category", "date": ""}
MISSING = "?"


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    # A nominal attribute's values.
    values: frozenset[str] | None = None
    # Its value where a sparse row leaves it out.
    zero: str = "0"


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 5:
        return chr(int(code[1:], 16))
    return chr(int(code, 8)) if code[0] in "01234567" else {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)


def _text(token: str) -> str:
    if token in ("{", "}"):
        raise ValueError(f"a {token} is out of place; weights of rows, such as {{2}}, are not read")
    if token[0] not in "'\"":
        return token
    if not (quoted := _QUOTED.fullmatch(token)):
        raise ValueError("a quote is never closed")
    return _ESCAPE.sub(_unescaped, quoted[2])


def _values(tokens: list[str]) -> list[str]:
    """Commas or spaces separate values, and nothing between two commas is a missing one."""
    return [
        MISSING if token == "," else _text(token)
        for before, token in zip([",", *tokens], [*tokens, ","], strict=True)
        if token != "," or before == ","
    ]


def _in_braces(tokens: list[str]) -> list[str]:
    if tokens[-1] != "}":
        raise ValueError("it does not end with }")
    return [_text(token) for token in tokens[1:-1] if token != ","]


def _attribute(tokens: list[str]) -> Attribute:
    if len(tokens) < 2:
        raise ValueError("an attribute needs a name and a type")
    name, type = _text(tokens[0]), tokens[1].partition("[")[0].lower()
    if type == "{":
        values = _in_braces(tokens[1:])
        return Attribute(name, "category", frozenset(values), values[0] if values else MISSING)
    if type not in _KINDS:
        raise ValueError(f"the attribute {name} has the type {tokens[1]}, which is not read")
    return Attribute(name, _KINDS[type])


def _row(tokens: list[str], attributes: list[Attribute]) -> dict[int, str]:
    if tokens[0] == "{":
        pairs = _in_braces(tokens)
        if len(pairs) % 2 or not all(n.isdecimal() and int(n) < len(attributes) for n in pairs[::2]):
            raise ValueError(f"a sparse row needs a number below {len(attributes):,} before each value")
        row = dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True))
        if len(row) * 2 < len(pairs):
            raise ValueError("a sparse row gives an attribute two values")
    else:
        row = dict(enumerate(_values(tokens)))
        if len(row) != len(attributes):
            raise ValueError(f"a row has {len(row):,} values, for {len(attributes):,} attributes")
    for place, value in row.items():
        allowed = attributes[place].values
        if allowed is not None and value not in allowed and value != MISSING:
            raise ValueError(f"{value!r} is not among the declared values of {attributes[place].name}")
    return row


class Reader:
    """A file's attributes, and then its rows, each as the values that it gives by their places."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = enumerate(lines, 1)
        self._number = 0
        self.attributes: list[Attribute] = []
        try:
            self._read_header()
        except ValueError as error:
            raise self._blamed(error) from None

    def _blamed(self, error: ValueError) -> InputError:
        return InputError(f"line {self._number:,} cannot be read as ARFF: {str(error)[:200]}")

    def _tokens(self) -> Iterator[list[str]]:
        for number, line in self._lines:
            self._number = number
            if tokens := [token for token in _TOKEN.findall(line.strip()) if token[0] != "%"]:
                yield tokens

    def _read_header(self) -> None:
        for keyword, *rest in self._tokens():
            if keyword.lower() == "@attribute":
                self.attributes.append(_attribute(rest))
            elif keyword.lower() == "@data" and self.attributes and not rest:
                return
            elif keyword.lower() != "@relation":
                raise ValueError("it must declare an @attribute, or be the @data that follows them")
        raise ValueError("the file ends before @data")

    def __iter__(self) -> Iterator[dict[int, str]]:
        try:
            yield from (_row(tokens, self.attributes) for tokens in self._tokens())
        except ValueError as error:
            raise self._blamed(error) from None
