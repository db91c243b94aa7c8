"""On every engine, a BI tool needs no list and no JSON, and finds each column's meaning beside it."""

import pytest

import basketsql
from basketsql.commands.mine.tables import ALL
from basketsql.declarations import RUNS
from tests.helpers import baskets_table

BASKETS = ["pq"] * 30 + ["rs"] * 30
GIVEN = {"basket": "basket", "item": "item", "min_count": 2, "max_length": 2}


def comments(engine, table):
    if engine.dialect == "spark":
        return {name: comment for name, _, comment in engine.run(f"DESCRIBE {table}")}
    return dict(
        engine.run(
            f"SELECT column_name, comment FROM duckdb_columns() WHERE table_name = '{table}'"
            if engine.dialect == "duckdb"
            else "SELECT attname, col_description(attrelid, attnum) FROM pg_attribute "
            f"WHERE attrelid = '{table}'::regclass AND attnum > 0 AND NOT attisdropped"
        )
    )


def test_every_column_has_a_comment_and_only_a_users_own_can_stop_a_run(engine):
    table = engine.load(baskets_table(BASKETS))
    given = {**GIVEN, "db": engine.db, "into": table}
    basketsql.mine(table, **given, measures=["jaccard", "cosine"]).close()
    for kind in (RUNS, *(kind for kind in ALL if not kind.needs)):
        assert all(comments(engine, f"{table}_{kind.name}").values()), kind.name
    assert comments(engine, f"{table}_findings")["adjusted_lift"] == "count over expected. (basketsql)"
    theirs = {"rules": "cosine", "runs": "new", "history": "rank"}
    for name, column in theirs.items():
        engine.run(
            f"ALTER TABLE {table}_{name} ALTER COLUMN {column} COMMENT 'Ask sales'"
            if engine.dialect == "spark"
            else f"COMMENT ON COLUMN {table}_{name}.{column} IS 'Ask sales'"
        )
    basketsql.mine(table, **given, measures="cosine").close()
    assert [comments(engine, f"{table}_{name}")[column] for name, column in theirs.items()] == [
        "Ask sales"
    ] * 3
    with pytest.raises(basketsql.InputError, match=r"column cosine .* a comment"):
        basketsql.mine(table, **given)


def test_what_the_last_release_published_gains_the_new_columns(engine, released):
    table = engine.load(baskets_table(BASKETS))
    released(engine, table, GIVEN)
    history = engine.run(f"SELECT run_id, finding_id, rule, count FROM {table}_history ORDER BY rank")
    if engine.dialect != "spark":
        engine.run(f"CREATE INDEX {table}_own ON {table}_findings (rule_id)")
        engine.run(f"CREATE VIEW {table}_view AS SELECT * FROM {table}_findings")
    basketsql.mine(table, **GIVEN, db=engine.db, into=table).close()

    figures = "command, as_of, baskets, findings, new, gone, warnings"
    assert engine.run(f"SELECT {figures} FROM {table}_runs") == [("mine", None, 60, 2, 0, 0, 0)] * 2
    kept = engine.run(
        f"SELECT run_id, finding_id, rule, count FROM {table}_history ORDER BY finished_at, rank"
    )
    assert (kept[:2], len(kept)) == (history, 4)
    sides = engine.run(
        f"SELECT finding_id, antecedent_text, consequent_text, side, label FROM {table}_findings "
        f"JOIN {table}_finding_items USING (finding_id) WHERE rank = 1 ORDER BY side"
    )
    assert sides == [
        (history[0][1], "p", "q", "antecedent", "p"),
        (history[0][1], "p", "q", "consequent", "q"),
    ]
    assert all(comments(engine, f"{table}_runs").values())
    if engine.dialect != "spark":
        assert engine.run(f"SELECT count(*) FROM {table}_view") == [(2,)]
