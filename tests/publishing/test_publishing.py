"""Published tables, database files and borrowed connections."""

import json
import subprocess
import sys
from functools import partial
from unittest.mock import patch

import duckdb
import pytest

import basketsql
from basketsql import InputError
from basketsql.core.levels import LevelLoop
from tests.helpers import digest, mine_t, records, scratch_tables, store

SUFFIXES = [
    "finding_items",
    "findings",
    "history",
    "items",
    "itemsets",
    "pairs",
    "rule_items",
    "rules",
    "themes",
    "runs",
]


def tables(con):
    return [
        name
        for (name,) in con.sql(
            "SELECT table_name FROM duckdb_tables() WHERE NOT temporary ORDER BY 1"
        ).fetchall()
    ]


@pytest.fixture
def path(tmp_path):
    with duckdb.connect(tmp_path / "mart.duckdb") as con:
        store(con, ["pq", "pq", "p", "r"])
    return tmp_path / "mart.duckdb"


def test_published_tables(con):
    store(con, ["pq", "pq", "p", "r"])
    with mine_t(con, min_count=2, min_confidence=1, into="mart.a") as result:
        assert con.table("mart.a_rules").fetchall() == result.rules.fetchall()
    assert tables(con) == [*(f"a_{suffix}" for suffix in sorted(SUFFIXES)), "t"]
    rule_id = con.sql("SELECT rule_id FROM mart.a_rules").fetchall()[0][0]
    assert con.table("mart.a_rule_items").fetchall() == [
        (rule_id, "antecedent", "q", "q"),
        (rule_id, "consequent", "p", "p"),
    ]
    assert [row[:8] for row in con.table("mart.a_pairs").fetchall()] == [
        ("p", "q", "p", "q", 2, 0.5, 2 / 3, 4 / 3),
        ("q", "p", "q", "p", 2, 0.5, 1, 4 / 3),
    ]
    (run,) = records(con.table("mart.a_runs"))
    assert (run["run_id"], run["format_version"], json.loads(run["summary"])) == (
        result.summary["run_id"],
        1,
        result.summary,
    )
    assert json.loads(run["options"]).items() >= {"source": "t", "min_count": 2}.items()
    assert scratch_tables(con) == []


def test_a_rerun_gives_identical_tables_and_keeps_views_working(con):
    store(con, ["pqr", "pq", "qr", "rp"] * 3)
    mine_t(con, into="a").close()
    con.execute("CREATE VIEW best AS SELECT rule FROM a_rules")
    before = [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES[:-1]]
    mine_t(con, into="A").close()
    assert [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES[:-1]] == before
    assert (len(con.table("a_runs")), len(con.view("best"))) == (2, 12)


def test_segments_come_first_in_every_table(con):
    store(con, ["pq"] * 4)
    mine_t(con, by='basket % 2 AS "Odd One"', rules=False, into="a").close()
    assert {con.table(f"a_{suffix}").columns[0] for suffix in {*SUFFIXES} - {"runs", "history"}} == {
        "Odd One"
    }
    assert con.table("a_history").columns[:3] == ["run_id", "finished_at", "Odd One"]
    assert (len(con.table("a_pairs")), len(con.table("a_rules"))) == (4, 0)


@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
@pytest.mark.parametrize("suffix", ["rules", "PAIRS", "runs"])
def test_a_foreign_object_is_refused_before_mining(con, kind, suffix):
    con.execute(f"CREATE {kind} a_{suffix} AS SELECT 42 AS precious")
    with pytest.raises(InputError, match="did not make it"):
        mine_t(con, into="a")
    assert con.sql(f"FROM a_{suffix}").fetchall() == [(42,)]


def test_tables_of_a_newer_format_are_left_alone(con):
    store(con, ["pq", "pq"])
    con.execute("CREATE TABLE a_rules (x INT); COMMENT ON TABLE a_rules IS 'Made by basketsql, format 2.'")
    with pytest.raises(InputError, match="newer basketsql"):
        mine_t(con, into="a")


def test_an_empty_load_keeps_last_nights_rules(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    con.execute("DELETE FROM t")
    with pytest.raises(InputError, match="allow_empty"):
        mine_t(con, into="a")
    assert len(con.table("a_rules")) == 2
    mine_t(con, into="a", allow_empty=True, containing="p").close()
    assert (len(con.table("a_rules")), len(con.table("a_runs"))) == (0, 2)


def test_a_file_is_only_read_without_into(path):
    before = path.read_bytes()
    holder = (
        "import duckdb, sys; con = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", holder, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as reader:
        reader.stdout.readline()
        assert digest(mine_t(path, min_count=2)).itemsets == {"p": 3, "q": 2, "pq": 2}
        with pytest.raises(basketsql.EngineError, match=f"locked by another process .PID {reader.pid}"):
            mine_t(path, into="a")
        reader.communicate(b"\n")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_an_open_result_holds_no_lock_and_outlives_other_runs(path):
    first = mine_t(path, min_count=2, into="mart.a")
    mine_t(path, min_count=1, into="mart.a").close()
    with duckdb.connect(path) as con:
        assert len(con.table("mart.a_runs")) == 2
        assert len(digest(mine_t(path, min_count=1)).itemsets) == 4
    assert len(digest(first).itemsets) == 3
    with pytest.raises(InputError, match="closed"):
        _ = first.rules


def test_a_missing_file_is_made_only_for_a_file_source(tmp_path):
    source, db = tmp_path / "b.dat", tmp_path / "new.duckdb"
    source.write_text("1 2\n1 2\n")
    with pytest.raises(InputError, match="no database file"):
        mine_t(db, into="a")
    with pytest.raises(InputError, match="no row meets"):
        basketsql.mine(source, db=db, into="a", where="false")
    with pytest.raises(InputError, match="into needs db"):
        basketsql.mine(source, into="a")
    assert not db.exists()
    basketsql.mine(source, db=db, into="a").close()
    with duckdb.connect(db) as con:
        assert len(con.table("a_rules")) == 2


def test_a_read_only_connection_mines_but_does_not_publish(path):
    with duckdb.connect(path, read_only=True) as con:
        assert len(digest(mine_t(con)).rules) == 2
        with pytest.raises(InputError, match="read-only"):
            mine_t(con, into="a")


def test_a_borrowed_connection_comes_back_as_it_was(con, tmp_path):
    store(con, ["pq", "pq"])
    con.execute("SET memory_limit = '3GB'")
    before = con.sql("FROM duckdb_settings()").fetchall()
    mine_t(con, memory_limit="500MB", threads=1, temp_directory=tmp_path, into="a").close()
    with pytest.raises(InputError):
        mine_t(con, memory_limit="500MB", where="false")
    assert con.sql("FROM duckdb_settings()").fetchall() == before


@pytest.mark.parametrize(("ending", "kept"), [("COMMIT", 11), ("ROLLBACK", 0)])
def test_results_are_part_of_the_callers_transaction(con, ending, kept):
    con.execute("BEGIN")
    store(con, ["pq", "pq"])
    for mistake in (
        {"item": "itme"},
        {"where": "1 +"},
        {"where": "nope(1)"},
        {"where": "row_number() OVER () < 5"},
        {"min_support": 5},
        {"where": "false"},
    ):
        with pytest.raises(InputError):
            mine_t(con, **mistake)
    mine_t(con, into="a").close()
    assert tables(con.cursor()) == []
    con.execute(ending)
    assert len(tables(con)) == kept


def test_an_aborted_transaction_is_reported(con):
    store(con, ["pq", "pq"])
    con.execute("BEGIN")
    with pytest.raises(InputError, match="your open transaction is aborted"):
        mine_t(con, where="item::INT > 0")
    con.execute("ROLLBACK")
    assert scratch_tables(con) == []


@pytest.mark.parametrize(("first", "second"), [("a", "a_rule"), ("a_rule", "a")])
def test_two_results_never_share_a_table(con, first, second):
    store(con, ["pq", "pq"])
    mine_t(con, into=first).close()
    with pytest.raises(InputError, match="a_rule_items exists and is part of another result"):
        mine_t(con, into=second)
    mine_t(con, into=first).close()


def test_sequence_rules_are_not_taken_for_another_results_rules(con):
    store(con, ["pq", "pq"])
    basketsql.sequences("t", db=con, customer="basket", time="1 + 0", item="item", into="x").close()
    with pytest.raises(InputError, match="part of another result"):
        mine_t(con, into="x_sequence")


def refused_before_mining(con, message, **options):
    before = [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES]
    with patch.object(LevelLoop, "run", side_effect=AssertionError), pytest.raises(InputError, match=message):
        mine_t(con, into="a", **options)
    assert [con.table(f"a_{suffix}").fetchall() for suffix in SUFFIXES] == before


@pytest.mark.parametrize("column", ["note", "jaccard"])
def test_a_column_that_a_user_added_is_never_lost(con, column):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    con.execute(f"ALTER TABLE a_runs ADD COLUMN {column} TEXT")
    mine_t(con, into="a").close()
    con.execute(f"ALTER TABLE a_rules ADD COLUMN {column} TEXT")
    refused_before_mining(con, f"did not make the column {column}")


@pytest.mark.parametrize(
    "attach",
    [
        "CREATE UNIQUE INDEX theirs ON a_rules (rule_id)",
        "ALTER TABLE a_rules ADD PRIMARY KEY (rule_id)",
    ],
)
def test_what_a_user_hung_on_a_table_stays(con, attach):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    con.execute(
        f"{attach}; COMMENT ON TABLE a_rules IS 'Made by basketsql, format 1. Holds rules. Ask sales.'"
    )
    catalogue = """SELECT sql, comment, index_count
                   FROM duckdb_tables() WHERE table_name = 'a_rules'"""
    before = con.sql(catalogue).fetchall()
    store(con, ["pqr", "pqr"])
    mine_t(con, into="a").close()
    assert (con.sql(catalogue).fetchall(), len(con.table("a_rules"))) == (before, 12)
    for options in ({"item": "ascii(item)"}, {"by": "1 AS one"}):
        refused_before_mining(con, "other columns, which would lose", **options)
    mine_t(con, into="a", measures="zhang").close()
    assert (con.sql(catalogue).fetchall()[0][1:3], con.table("a_rules").columns[-1]) == (
        before[0][1:3],
        "zhang",
    )


def test_rows_that_a_users_table_refers_to_are_kept(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    con.execute(
        "ALTER TABLE a_rules ADD PRIMARY KEY (rule_id); CREATE TABLE notes (id TEXT REFERENCES a_rules)"
    )
    refused_before_mining(con, "foreign key of notes")


def test_ownership_survives_a_dump_and_restore(con, tmp_path):
    store(con, ["pq", "pq"])
    compare = partial(
        basketsql.compare, "t", basket="basket", item="item", before="true", after="true", into="a"
    )
    mine_t(con, by="1 AS one", measures="zhang", into="a").close()
    compare(db=con).close()
    con.execute("CREATE TABLE copy_runs AS FROM a_runs; CREATE TABLE copy_rules AS FROM a_rules")
    con.execute(f"CREATE TABLE a_clusters AS SELECT 1 AS precious; EXPORT DATABASE '{tmp_path}'")
    with duckdb.connect() as restored:
        restored.execute(f"IMPORT DATABASE '{tmp_path}'")
        assert len(basketsql.show("a", db=restored, show="rules")) == 2
        mine_t(restored, into="a").close()
        compare(db=restored).close()
        assert len(restored.table("a_runs")) == 4
        with pytest.raises(InputError, match="did not make it"):
            mine_t(restored, into="copy")
        with pytest.raises(InputError, match="a_clusters exists and basketsql did not make it"):
            basketsql.recommend("t", db=restored, customer="basket", item="item", into="a")


def test_a_table_that_a_user_put_in_the_place_of_ours_is_theirs(con):
    store(con, ["pq", "pq"])
    mine_t(con, into="a").close()
    con.execute("CREATE OR REPLACE TABLE a_pairs AS FROM a_pairs LIMIT 1")
    refused_before_mining(con, "a_pairs exists and basketsql did not make it")


def test_a_signed_url_is_neither_stored_nor_quoted(con):
    url = "https://example.com/a.csv?sig=SECRET"
    select = f"SELECT 1 AS basket, 'p' AS item, '{url}' AS origin"
    basketsql.mine(select, db=con, basket="basket", item="item", into="a").close()
    with pytest.raises(InputError) as refusal:
        basketsql.mine(
            select, db=con, basket="basket", item="item", item_support=url.replace("SECRET", "SECRETa")
        )
    assert "SECRET" not in f"{refusal.value} {con.table('a_runs').fetchall()}"
