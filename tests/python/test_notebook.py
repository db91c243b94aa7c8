"""A result shows itself in a notebook as the command line prints it."""

from xml.etree import ElementTree

import pytest

import basketsql
from tests.helpers import mine_t, run_cli, store


def shown(result):
    """The paragraphs, and the rows of cells."""
    page = ElementTree.fromstring(result._repr_html_())
    assert {each.tag for each in page.iter()} <= {
        "div",
        "p",
        "span",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    return ["".join(each.itertext()) for each in page.iter("p")], [
        ["".join(cell.itertext()) for cell in row] for row in page.iter("tr")
    ]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mine", {"basket": "basket", "label": "label", "by": "shop"}),
        ("mine", {"basket": "basket", "label": "label", "rules": False}),
        ("compare", {"basket": "basket", "before": "shop = 0", "after": "shop = 1"}),
        ("sequences", {"customer": "who", "time": "basket", "max_length": 2}),
    ],
)
def test_the_rows_are_the_command_lines(sales, tmp_path, capsys, command, options):
    source = str(tmp_path / "t.parquet")
    sales.table("t").to_parquet(source)
    flags = [
        f"--no-{name}" if value is False else f"--{name.replace('_', '-')}={value}"
        for name, value in options.items()
    ]
    run_cli(command, source, "--item=item", "--limit=10", *flags)
    table, _, footer = capsys.readouterr().out.partition("\n\n")
    heading, _, *body = table.splitlines()
    with getattr(basketsql, command)(source, item="item", **options) as result:
        texts, rows = shown(result)
    assert [" ".join(row).split() for row in rows] == [line.split() for line in (heading, *body)]
    assert texts[0].partition(":")[0] == command
    assert texts[-len(footer.splitlines()) :] == footer.splitlines()


def test_users_text_stays_text(con):
    store(con, [["<script>&amp;", "$1 \u202e$2"]] * 2)
    with mine_t(con, by='1 AS "<b>"', exclude="<img>") as result:
        texts, rows = shown(result)
    assert rows[0][0] == "<b>"
    assert set(rows[1][1].split(" => ")) == {"<script>&amp;", "$1 \\u202e$2"}
    assert texts[1].startswith("warning: ")
    assert "<img>" in texts[1]


def test_a_closed_result_or_connection_is_harmless(sales):
    closed, orphaned = mine_t(sales), mine_t(sales)
    closed.close()
    sales.close()
    for result in (closed, orphaned):
        texts, rows = shown(result)
        assert (texts[0][:6], rows) == ("mine: ", [])
        assert "closed" in texts[-1]
