"""What a report holds. tests/integration has what a browser makes of it."""

import html
import random
import re
from unittest.mock import patch

import pyarrow
import pytest

import basketsql
from basketsql.page import contents
from tests.helpers import key, mine_t, page_contents, page_rows, page_rules, records, store


@pytest.fixture
def part(tmp_path):
    def of(result):
        (only,) = page_contents(basketsql.report(result, output=tmp_path / "a.html"))["parts"].values()
        return only

    return of


def test_too_many_rules_leave_the_top_by_each_measure_and_some_for_each_product(con, part, tmp_path):
    rng = random.Random(1)
    store(
        con,
        [
            [item for place, item in enumerate("abcdefghij") if rng.random() < 0.9 - place / 14]
            for _ in range(400)
        ]
        + ["yz"] * 9,
    )
    with mine_t(con, min_count=8, max_length=4) as result, patch.object(contents, "MOST_ROWS", 60):
        found, rules = part(result), records(result.rules)
    held = {(left, right) for _, left, right in page_rules(tmp_path / "a.html")}
    assert (found["tables"]["rules"]["total"], found["tables"]["rules"]["top"]) == (len(rules), 5)
    assert len(held) <= 60
    for measure in ("count", "confidence", "lift", "lift_low"):
        best = sorted(rules, key=lambda row: (-row[measure], row["rule_id"]))[:5]
        assert {(key(row["antecedent"]), key(row["consequent"])) for row in best} <= held
    assert set("".join(left + right for left, right in held)) == set("abcdefghijyz")
    products = {row["item"]: row for row in page_rows(found, "products")}
    assert (products["j"]["rules"], products["j"]["companions"]) == (
        sum("j" in row["rule"] for row in rules),
        9,
    )
    assert {"item": "j", "other": "a"}.items() <= next(
        row for row in page_rows(found, "pairs") if row["item"] == "j"
    ).items()


def test_rows_are_halved_until_the_page_fits(con, part):
    store(con, [list(range(9))] * 2)
    with mine_t(con) as result, patch.object(contents, "_MOST_BYTES", 20_000):
        rules = part(result)["tables"]["rules"]
    assert 0 < len(rules["columns"]["count"]) < rules["total"] == 18_660


def test_labels_are_taken_out_of_rules_even_if_they_look_like_rules(con, part):
    store(con, [[1, 2, 3]] * 8)
    options = {"basket": "basket", "item": "item", "label": "['tea, green', 'jam', 'ham'][item]"}
    with basketsql.compare("t", db=con, **options, before="basket < 4", after="basket >= 4") as result:
        assert sorted(part(result)["names"]) == ["ham", "jam", "tea, green"]


def test_no_kind_of_result_gives_away_a_customer_or_a_basket(con, part):
    con.execute("""CREATE TABLE t AS SELECT 'secret' || range // 2 AS basket, 'secret' || range % 14 // 2 AS who,
                   range // 14 AS day, 'p' || hash(range) % 9 AS item, 'all' AS aisle FROM range(60)""")
    long = {"basket": "basket", "item": "item", "customer": "who"}
    runs = {
        "recommend": {**long, "clusters": 2},
        "cluster": {**long, "clusters": 2},
        "related": {**long, "taxonomy": "aisle"},
        "baskets": {**long, "lacking": "p1"},
        "sequences": {"customer": "who", "time": "day", "item": "item", "max_length": 2},
        "compare": {**long, "by": "who", "before": "day < 2", "after": "day >= 2", "min_count": 1},
    }
    for command, options in runs.items():
        with getattr(basketsql, command)("t", db=con, **options) as result:
            found = part(result)
        assert "secret" not in str(found)
        assert found["summary"]["rows"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mine", {"target": "who", "class_support": {"secret1": 0.01}, "exclude": "who=secret2"}),
        ("mine", {"target": "upper(who) AS kind", "min_support": "90%"}),
        ("mine", {"taxonomy": "mail", "customer": "number"}),
        ("mine", {"by": "mail", "customer": "number"}),
        ("mine", {"by": "basket", "customer": None, "min_count": 1}),
        ("mine", {"label": "who || item"}),
        ("mine", {"item": None, "layout": "attributes", "customer": "lower(who)"}),
        ("compare", {"target": "who", "before": "day < 2", "after": "day >= 2"}),
        ("related", {"item": "who"}),
        ("baskets", {"target": "who", "holding": "who=secret1"}),
        ("recommend", {"taxonomy": "who", "clusters": 1}),
        ("cluster", {"item": "who", "customer": None, "basket": "who", "clusters": 2}),
        ("cluster", {"item": "mail", "clusters": 2}),
        ("cluster", {"item": "item", "taxonomy": "mail", "customer": "number", "clusters": 2}),
        ("sequences", {"basket": None, "time": "day", "label": "who", "max_length": 2}),
    ],
)
def test_a_customer_gets_into_the_page_by_no_route(con, part, command, options):
    con.execute("""CREATE TABLE t AS SELECT 'secret' || range // 2 AS basket, range % 14 // 2 AS number,
                   'secret' || number AS who, who || '@example.com' AS mail, range // 14 AS day,
                   'p' || hash(range) % 12 AS item FROM range(140)""")
    given = {"basket": "basket", "item": "item", "customer": "who", **options}
    with getattr(basketsql, command)(
        "t", db=con, **{name: each for name, each in given.items() if each}
    ) as result:
        found = part(result)
    assert "secret" not in str(found).lower()
    assert found["summary"]["rows"]
    if (
        "item" not in options
        and "label" not in options
        and command != "baskets"
        and "min_support" not in options
    ):
        assert any(name.startswith("p") for name in found["names"])


def test_the_history_does_not_name_the_customers_of_an_earlier_run(con, tmp_path):
    select = "SELECT range AS basket, 'p' || range % 2 AS item, 'secret' || range % 2 AS who FROM range(200)"
    for options in ({"target": "who"}, {"target": "who", "customer": "who"}, {}):
        basketsql.mine(select, db=con, basket="basket", item="item", into="a", **options).close()
    assert "secret" in str(con.table("a_history").fetchall())
    assert "secret" not in str(page_contents(basketsql.report("a", db=con, output=tmp_path / "a.html")))


def test_a_notebook_gets_the_page_in_a_frame(con):
    store(con, ["pq"] * 2)
    with mine_t(con) as result:
        page = result.report()
    framed = re.fullmatch(r'<iframe [^<>]*srcdoc="([^"<>]*)"></iframe>', page._repr_html_())[1]
    assert html.unescape(framed).replace('<base href="about:srcdoc">', "") == page.html


def test_an_expression_with_no_name_and_a_query_stay_off_the_page(con, part):
    store(con, ["pq"] * 2)
    source = "SELECT * FROM t WHERE item <> 'secret'"
    with basketsql.mine(
        source, db=con, basket="basket", item="item", allow_for="basket::TEXT = 'secret'"
    ) as result:
        found = part(result)
    assert (found["isQuery"], found["columns"]["allow_for"]) == (True, [None])
    assert "secret" not in str(found)


def test_a_page_of_one_item_is_the_same_on_every_engine_and_an_unknown_item_is_named(engine, tmp_path):
    table = engine.load(pyarrow.table({"basket": [n // 2 for n in range(80)], "item": list("pqrs") * 20}))
    with basketsql.mine(table, db=engine.db, basket="basket", item="item", min_count=5) as result:
        path = basketsql.report(result, item="q", output=tmp_path / "a.html")
        assert {rule[1:] for rule in page_rules(path)} == {(key("p"), key("q")), (key("q"), key("p"))}
        with pytest.raises(basketsql.InputError, match="matches 'tea'"):
            basketsql.report(result, item=["q", "tea"], output=path)
