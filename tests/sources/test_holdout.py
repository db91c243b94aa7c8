"""`holdout` keeps out whole baskets, in every command."""

import pytest

import basketsql

COMMANDS = {
    "related": {},
    "classify": {"target": "basket % 2 AS y"},
    "recommend": {"customer": "basket % 50", "clusters": 1},
}


@pytest.fixture
def run(con):
    con.execute(
        "CREATE TABLE t AS SELECT range // 4 AS basket, range % 4 + range // 4 % 2 AS item FROM range(8000)"
    )

    def summary(command, **options):
        given = {"basket": "basket", "item": "item", **COMMANDS[command], **options}
        with getattr(basketsql, command)("t", db=con, **given) as result:
            return result.summary

    return summary


def test_a_random_quarter_is_a_quarter_of_the_baskets(con, run):
    con.execute("SET threads = 1; SELECT setseed(0.5)")
    related, classified = (run(command, holdout="random() < 0.25") for command in ("related", "classify"))
    assert related["rows"] == 4 * related["baskets"] == 4 * (2000 - related["holdout"]["baskets"])
    assert related["holdout"]["baskets"] == pytest.approx(500, abs=90)
    assert classified["held_out"] == pytest.approx(500, abs=90)


@pytest.mark.parametrize("command", COMMANDS)
def test_one_row_takes_its_basket_along_and_a_published_model_says_that_it_lacks_them(run, command):
    by_row = run(command, holdout="basket < 200 AND item = 1", into="a")
    by_basket = run(command, holdout="basket < 200")
    figures = ("holdout", "held_out", "baskets")
    assert list(map(by_row.get, figures)) == list(map(by_basket.get, figures))
    published, mixed = by_row["warnings"][:2]
    assert "has not learnt from the rows that holdout keeps out" in published
    assert mixed.endswith("only some of their rows meet holdout: 200")
    assert "holdout" not in str(by_basket["warnings"])
