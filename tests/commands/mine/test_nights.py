"""A nightly job: its history, its news, and its bad nights."""

import random
import shutil
from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import InputError
from basketsql.commands.mine import history_screen
from basketsql.commands.opening import reading
from basketsql.engines.in_place import InPlace
from basketsql.screens.screen import first_screen
from tests.commands.compare.checks import check_history
from tests.core.findings.test_judgement import background
from tests.helpers import mine_t, records, run_cli, store

# From the 6th of March, a third of the orders have gin and tonic.
WINDOW = """
CREATE OR REPLACE VIEW recent AS
WITH orders AS (
    SELECT order_id, day, product FROM sales
    WHERE day > DATE '2025-03-{night:02}' - 28 AND day <= DATE '2025-03-{night:02}' AND order_id % {every} = 0
)
FROM orders
UNION ALL
SELECT DISTINCT order_id, day, unnest(['gin', 'tonic']) FROM orders WHERE day >= '2025-03-06' AND order_id % 3 = 0
"""


def test_ten_nights(shop, tmp_path, capsys):
    db = shutil.copy(shop, tmp_path / "shop.duckdb")
    job = {"basket": "order_id", "item": "product", "min_count": 12, "max_length": 3, "into": "mart.nightly"}
    news, listed = {}, []
    with duckdb.connect(db) as con:
        for night in range(1, 11):
            con.execute(WINDOW.format(night=night, every=40 if night == 4 else 1))
            if night == 4:
                tables = [f"mart.nightly_{name}" for name in ("rules", "findings", "history", "runs")]
                before = [con.table(name).fetchall() for name in tables]
                with pytest.raises(InputError, match="baskets fell by 9"):
                    basketsql.mine("recent", db=con, **job)
                assert [con.table(name).fetchall() for name in tables] == before
                continue
            with basketsql.mine("recent", db=con, **job) as result:
                summary = result.summary
                listed.append({tuple(items) for (items,) in result.findings.select("items").fetchall()})
            if summary["new"] or summary["gone"]:
                news[night] = (
                    summary["gone"],
                    [sorted(each["name"].split(" => ")) for each in summary["new_findings"]],
                )
        course = con.sql(
            "SELECT count FROM mart.nightly_history WHERE items = ['gin', 'tonic'] ORDER BY finished_at"
        )
        counts = [str(count) for (count,) in course.fetchall()]
    assert news == {6: (0, [["gin", "tonic"]])}
    # Others came or went, but only by crossing a threshold.
    assert len(set.union(*listed) - set.intersection(*listed)) > 1
    run_cli("show", "mart.nightly", f"--db={db}", "--show=history")
    first = capsys.readouterr().out.splitlines()[2].split()
    assert ({first[0], first[2]}, first[3:12], first[-1]) == ({"gin", "tonic"}, ["-"] * 4 + counts, "new")
    run_cli("show", "mart.nightly", f"--db={db}", "--show=history", "--item=gin")
    assert capsys.readouterr().out.splitlines()[-1] == "5 of 5 rows of findings with gin"


def play(con, counts, **options):
    news = []
    for count in counts:
        store(con, [*background(random.Random(1), 900), *["xy"] * count, *["x", "y"] * 50])
        with mine_t(con, min_count=50, max_length=2, into="a", **options) as result:
            news.append((result.summary["new"], result.summary["gone"]))
    return news


def test_crossing_a_threshold_is_no_news_but_creeping_far_past_it_is_told_once(con):
    assert play(con, [49, 52, 48, 56, 64, 80, 120, 60, 48]) == [(0, 0)] * 5 + [(1, 0), (0, 0), (0, 0), (0, 1)]


def test_a_finding_that_vanishes_from_just_over_the_threshold_is_gone(con):
    assert play(con, [55, 0]) == [(0, 0), (0, 1)]


def test_the_history_outlives_changes_of_options_and_types(engine):
    check_history(engine.db, engine.load, "nights.a", first=2 if engine.dialect == "spark" else 0)
    with reading("nights.a", engine.db) as published:
        assert first_screen(history_screen.view(published), 1).rows[0][1] == "80"
    assert records(basketsql.show("nights.a", db=engine.db, show="history", item=100))[0]["count"] == 80


def test_a_failed_night_leaves_the_history_whole_and_a_users_column_stays(con):
    play(con, [90, 90])
    con.execute("ALTER TABLE a_history ADD note TEXT; UPDATE a_history SET note = 'seen'")
    before, real = records(con.table("a_history")), InPlace.publish

    def fail_last(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    with patch.object(InPlace, "publish", fail_last), pytest.raises(KeyboardInterrupt):
        play(con, [200], keep_history=1, by="1 AS shop")
    assert records(con.table("a_history")) == before
    play(con, [90])
    assert con.sql("SELECT note FROM a_history ORDER BY finished_at").fetchall() == [
        ("seen",),
        ("seen",),
        (None,),
    ]


def test_a_table_of_the_users_is_not_taken_for_the_history(con):
    con.execute("CREATE TABLE a_history AS SELECT 1 AS mine")
    with pytest.raises(InputError, match="a_history exists and basketsql did not make it"):
        play(con, [90])


def test_a_segment_that_is_away_for_a_night_is_no_news(con):
    for where in ("true", "basket % 2 = 0", "true"):
        assert play(con, [300], by="basket % 2 AS shop", where=where, max_drop=1) == [(0, 0)]
