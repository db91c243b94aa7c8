"""ARFF's syntax: whatever way a table is written, it is read back."""

import random

import pytest

from basketsql import InputError
from basketsql.sources.files import arff
from tests.cases import seeded

HEAD = ["@relation r", "@attribute a {x, y}", "@attribute b string", "@data"]
ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "é": "\\u00e9", "%": "\\%", "\x07": "\\007"}


def table(lines):
    reader = arff.Reader(lines)
    rows = [[row.get(n, each.zero) for n, each in enumerate(reader.attributes)] for row in reader]
    return [each.name for each in reader.attributes], rows


def word(rng):
    return "".join(rng.choices("ab01 ,'\"\\{}%@\n\t\r\x07é寿", k=rng.randint(1, 4)))


def spelled(rng, text):
    if (text.isalnum() or text == "?") and rng.random() < 0.8:
        return text
    quote = rng.choice("'\"")
    return quote + text.translate(str.maketrans({**ESCAPES, quote: "\\" + quote})) + quote


def written(rng):
    """Names, rows, and the lines of a file that holds them."""

    def joined(cells):
        return rng.choice([",", ", ", " ,\t", " "]).join(cells)

    names = [word(rng) for _ in range(rng.randint(1, 4))]
    nominals = [rng.choice([None, [word(rng) for _ in range(3)]]) for _ in names]
    rows = [[rng.choice([*(each or ["0", word(rng)]), "?"]) for each in nominals] for _ in range(5)]
    lines = ["@RELATION 'a shop'"]
    for name, values in zip(names, nominals, strict=True):
        type = "{" + joined(spelled(rng, each) for each in values) + "}" if values else "STRING"
        lines.append(f"@Attribute\t{spelled(rng, name)} {type}")
    lines.append("@data")
    zeros = [values[0] if values else "0" for values in nominals]
    for row in rows:
        sparse = joined(f"{n} {spelled(rng, cell)}" for n, cell in enumerate(row) if cell != zeros[n])
        lines.append(rng.choice([joined(spelled(rng, cell) for cell in row), "{" + sparse + "}"]))
    ends = ["", " ", " % it's {a}, note", "\n", "\n% a note"]
    return names, rows, "\n".join(line + rng.choice(ends) for line in lines).split("\n")


@seeded(200)
def test_a_table_round_trips(seed):
    names, rows, lines = written(random.Random(seed))
    assert table(lines) == (names, rows)


@seeded(200)
def test_a_damaged_file_gives_whole_rows_or_names_a_line(seed):
    rng = random.Random(seed)
    text = list("\n".join(written(rng)[2]))
    text[rng.randrange(len(text))] = rng.choice(["", *"'\"{},%\\\n9"])
    try:
        names, rows = table("".join(text).split("\n"))
    except InputError as error:
        assert str(error).startswith("line ")
    else:
        assert all(len(row) == len(names) for row in rows)


def test_signs_inside_a_bare_value_and_empty_values():
    assert table([*HEAD, "x,5%", "y,it's", ",b", "x,"])[1] == [
        ["x", "5%"],
        ["y", "it's"],
        ["?", "b"],
        ["x", "?"],
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x", "1 values, for 2 attributes"),
        ("x,a b", "3 values, for 2 attributes"),
        ("z,a", "'z' is not among the declared values of a"),
        ("x,a,{2}", "weights"),
        ("{0 x}, {2}", "weights"),
        ("{2 x}", "a number below 2"),
        ("{0 x, 0 y}", "two values"),
        ("{0 x", "does not end with }"),
        ("x,'a\\'", "quote is never closed"),
        pytest.param("x,'" + "\\\\" * 50_000 + "\\'" * 50_000, "quote is never closed", id="many escapes"),
    ],
)
def test_a_wrong_row_is_named(line, cause):
    with pytest.raises(InputError, match=f"line 5 .*{cause}"):
        table([*HEAD, line])


@pytest.mark.parametrize("lines", [[], HEAD[:3], HEAD[3:], ["a,b", *HEAD], ["@attribute a", "@data"]])
def test_a_header_must_be_whole(lines):
    with pytest.raises(InputError, match="cannot be read as ARFF"):
        table(lines)
