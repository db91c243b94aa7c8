import csv

import duckdb
import pandas
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.helpers import awkward_connection, page_contents, page_rows, records, run_cli

TRAINING = """
    CREATE TABLE people AS
    SELECT
        range AS id, 20 + range % 50 AS age, ['007', '7', 'x'][range % 3 + 1] AS code, range % 7 AS floor,
        CASE WHEN age > 59 THEN 1 WHEN code = '007' THEN 2 WHEN floor = 3 THEN 3 ELSE 0 END AS y
    FROM range(2100)"""
OPTIONS = {"layout": "attributes", "basket": "id", "target": "y", "categorical": "floor", "into": "a"}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "people.duckdb"
    with duckdb.connect(path) as con:
        con.execute(TRAINING)
        basketsql.classify("people", db=con, **OPTIONS).close()
    return path


def predicted(db, source, **options):
    return [row[:2] for row in basketsql.predict("a", source, db=db, **options).fetchall()]


def test_values_beyond_the_training_range_are_binned_and_unseen_or_missing_ones_match_no_rule(db):
    rows = (
        "(500, 'x', 0), (-3, '007', 0), (30, 'x', 3), (NULL, NULL, NULL), (NULL, 'new', 99), (59.5, '007', 0)"
    )
    found = basketsql.predict("a", f"FROM (VALUES {rows}) AS new (age, code, floor)", db=db)
    assert found.columns == ["row", "prediction", "confidence", "rule"]
    assert [row[1] for row in found.fetchall()] == [1, 2, 3, 0, 0, 1]
    assert [row[3] for row in found.fetchall()[3:5]] == ["otherwise => y=0"] * 2


def test_a_file_or_a_frame_is_read_as_the_table_was(db, tmp_path, caplog):
    path = tmp_path / "new.csv"
    path.write_text("Floor;ID;code;age\n0;a;007;30\n0;b;7;30\n3;c;7;30\n0;d;7;old\n")
    assert predicted(db, path) == [("a", 2), ("b", 0), ("c", 3), ("d", 0)]
    assert "the column age holds 'old', which is taken as missing" in caplog.text
    frame = pandas.DataFrame({"age": [30, 30, 30], "code": ["x"] * 3, "floor": [3, None, 3.4]})
    assert predicted(db, frame) == [(1, 3), (2, 0), (3, 0)]
    assert predicted(db, frame, where="floor > 3") == [(3, 0)]


@pytest.mark.parametrize(
    ("column", "fault"),
    [
        ("NULL AS age", "age, but it is blank"),
        ("NULL AS code", "code, but it is blank"),
        ("code || '.' AS code", "code, but it holds a value that training never saw, such as '007.',"),
    ],
)
def test_a_column_that_says_nothing_is_refused_and_a_large_share_is_named(db, caplog, column, fault):
    broken = f"SELECT * REPLACE ({column}) FROM people"
    with pytest.raises(InputError, match=f"{fault} in every row"):
        predicted(db, broken)
    assert len(predicted(db, f"{broken} WHERE id = 0")) == 1
    predicted(db, f"FROM people WHERE id % 10 > 2 UNION ALL {broken} WHERE id % 10 <= 2")
    assert f"{fault} in 30% of the rows" in caplog.text


def test_a_value_that_training_saw_but_no_rule_names_is_fine(db, caplog):
    assert predicted(db, "FROM people WHERE floor = 1 AND id < 10") == [(1, 0), (8, 0)]
    assert not caplog.text


@pytest.mark.parametrize("items", [3, 600])
def test_items_in_other_letter_case_are_refused(con, items):
    select = f"SELECT range AS id, unnest(['p' || range % 2, 'q' || range % {items}]) AS item, id % 2 AS y FROM range(1200)"
    with (
        basketsql.classify(
            select.replace("id % 2", "range % 2"), db=con, basket="id", item="item", target="y"
        ) as result,
        pytest.raises(
            InputError, match="column item, but it holds a value that training never saw, such as 'P0'"
        ),
    ):
        basketsql.predict(result, "SELECT range AS id, 'P' || range % 2 AS item FROM range(9)")


def test_the_default_rule_has_its_class_s_share_of_all_training_rows(db):
    with duckdb.connect(db, read_only=True) as con:
        ((count, share),) = con.sql("SELECT count(*), count(*) / 2100 FROM people WHERE y = 0").fetchall()
        default = con.sql("SELECT class, count, confidence FROM a_classifier ORDER BY rank DESC LIMIT 1")
        assert default.fetchall() == [(0, count, share)]


def test_a_missing_column_is_named(db):
    with pytest.raises(InputError, match=r"trained on: the column 'code'.*cods"):
        predicted(db, "SELECT id, age, floor, code AS cods FROM people")


def test_the_command_line_writes_a_row_for_each_key_twice_over(db, tmp_path):
    for _ in range(2):
        run_cli("predict", "a", f"--db={db}", "--source=people", f"--output={tmp_path / 'out.csv'}")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    with duckdb.connect(db, read_only=True) as con:
        assert [(int(row["id"]), int(row["prediction"])) for row in rows] == con.sql(
            "SELECT id, y FROM people"
        ).fetchall()


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        ("y = 1 AS tea, true AS jam", {"layout": "onehot"}),
        ("if(y = 1, 'tea', NULL) AS item1, 'jam' AS item2", {"layout": "columns"}),
        ("if(y = 1, [7, 8], [8]) AS items", {"item": "items"}),
        ("if(y = 1, 'tea;jam', 'jam') AS items", {"item": "items", "split": ";"}),
        (
            "range AS id, range AS item, if(y = 1, 'drinks', 'food') AS aisle",
            {"basket": "id", "item": "item", "taxonomy": "aisle"},
        ),
    ],
)
def test_every_layout(con, cells, options):
    con.execute(f"CREATE TABLE t AS SELECT (range % 3 = 0)::INT AS y, {cells} FROM range(60)")
    with basketsql.classify("t", db=con, target="y", **options) as result:
        found = basketsql.predict(result, "SELECT * EXCLUDE (y) FROM t")
        assert found.select("prediction").fetchall() == con.sql("SELECT y FROM t").fetchall()


def test_a_connections_settings_change_nothing(db):
    with awkward_connection() as con:
        with duckdb.connect(db, read_only=True) as stored:
            people = stored.table("people").df()
        with basketsql.classify(people, db=con, **OPTIONS) as result:
            assert result.classifier.fetchall() == basketsql.show("a", db=db).fetchall()
        assert predicted(con, people) == predicted(db, "people")


def test_it_needs_a_classifier(con):
    basketsql.mine([["p", "q"]], db=con, into="b").close()
    with pytest.raises(InputError, match="no run of classify"):
        basketsql.predict("b", "SELECT 1", db=con)


def test_whole_numbers_that_a_frame_made_floats_still_match(con):
    for item, options in [("x::TEXT", {"layout": "attributes"}), ("x", {"basket": "id", "item": "x"})]:
        source = (
            f"SELECT id, {item} AS x, x = 2 AS y FROM (SELECT range AS id, range % 3 AS x FROM range(30))"
        )
        with basketsql.classify(source, db=con, target="y", **{"basket": "id", **options}) as result:
            found = basketsql.predict(result, pandas.DataFrame({"id": [1, 2], "x": [2, None]}))
            assert found.select("prediction").fetchall() == [(True,), (False,)]


def test_a_row_of_empty_cells_keeps_its_number(db, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text(",,\nage,code,floor\n70,x,0\n,,\n\n30,007,0\n")
    assert predicted(db, path) == [(1, 1), (2, 0), (3, 2)]


def test_a_frames_booleans_may_have_gaps():
    frame = pandas.DataFrame({"x": [1, 2, 3] * 9, "y": [True, None, False] * 9})
    with basketsql.classify(frame, layout="attributes", target="y") as result:
        assert basketsql.predict(result, frame).select("prediction").fetchall()[::3] == [(True,)] * 9


def test_a_file_with_only_a_header_gives_no_rows(db, tmp_path):
    (tmp_path / "new.csv").write_text("age,code,floor\n")
    assert predicted(db, tmp_path / "new.csv") == []


def people(engine, rows=range(210), **cells):
    def person(n):
        age, floor = 20 + n % 50, n % 7
        return {"id": n, "age": age, "floor": floor, "y": age > 59 or floor == 3, **cells}

    return engine.load(pyarrow.Table.from_pylist(list(map(person, rows))))


@pytest.mark.floor
def test_predictions_are_published_shown_and_reported_and_a_short_load_is_refused(engine, tmp_path):
    table, db = people(engine), engine.db
    name, options = f"mart.{table}", {"layout": "attributes", "basket": "id", "categorical": "floor"}
    basketsql.classify(table, db=db, **options, target="y", max_length=2, into=name).close()
    found = records(basketsql.predict(name, table, db=db, into=name))
    assert [row["prediction"] for row in found] == [n % 50 > 39 or n % 7 == 3 for n in range(210)]
    with pytest.raises(InputError, match="fell by 90%"):
        basketsql.predict(name, table, db=db, into=name, where="id < 21")
    assert records(basketsql.show(name, db=db)) == found
    parts = page_contents(basketsql.report(name, db=db, output=tmp_path / "r.html"))["parts"]
    assert [row["count"] for row in page_rows(parts["predict"], "predicted")] == [145, 65]
    assert len(page_rows(parts["classify"], "classifier")) == 3


@pytest.mark.sampled(spark=0)
def test_a_column_of_another_type_is_read_as_it_was_trained(engine):
    options = {"layout": "attributes", "basket": "id", "categorical": "floor", "target": "y"}
    with basketsql.classify(people(engine), db=engine.db, **options) as result:
        for floor, expected in [(3.0, True), (3.4, False), ("3", True), ("3.4", False), ("third", False)]:
            [row] = records(basketsql.predict(result, people(engine, [0], floor=floor)))
            assert row["prediction"] is expected, floor


@pytest.mark.needs("row order")
def test_rows_with_no_key_are_published_by_their_numbers_night_after_night(engine):
    table = people(engine)
    with basketsql.classify(table, db=engine.db, layout="attributes", drop="id", target="y") as result:
        for _ in range(2):
            basketsql.predict(result, table, into="scores")
    assert engine.run("SELECT min(row), max(row) FROM scores_predictions") == [(1, 210)]


def test_into_needs_somewhere_that_lasts(db):
    with (
        basketsql.classify("people", db=db, **OPTIONS) as result,
        pytest.raises(InputError, match="into needs"),
    ):
        basketsql.predict(result, "SELECT 1 AS age", into="b")
    run_cli("predict", "a", f"--db={db}", "--source=people", "--into=b")
    assert len(basketsql.show("b", db=db)) == 2100
