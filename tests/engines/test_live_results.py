"""A live result can be read in every way on every engine."""

import basketsql
from tests.engines.conftest import baskets_table
from tests.helpers import page_rules, records


def test_pairs_show_report_notebook_and_frames(engine, tmp_path):
    table = engine.load(baskets_table(["pq", "pq", "p"]))
    with basketsql.mine(table, db=engine.db, basket="basket", item="item") as result:
        held = len(engine.scratch())
        assert [(row["item"], row["confidence"]) for row in records(result.pairs)] == [("p", 2 / 3), ("q", 1)]
        companions = basketsql.show(result, item="q")
        assert ("", "q", "p") in page_rules(basketsql.report(result, output=tmp_path / "r.html"))
        assert "1 of 2 rules, from 3 baskets" in result._repr_html_()
        assert set(result.to_mlxtend().rules["antecedents"]) == {frozenset("p"), frozenset("q")}
        assert len(engine.scratch()) == held
    assert [row["other"] for row in records(companions)] == ["p"]
    assert engine.scratch() == []
