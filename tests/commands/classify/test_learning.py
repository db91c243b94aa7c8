import random
from collections import Counter
from fractions import Fraction
from unittest.mock import patch

import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.commands.classify import class_rules, matching
from tests.cases import forced
from tests.commands.classify import oracle
from tests.helpers import records, run_cli, scratch_tables

LONG = {"basket": "basket", "item": "item", "target": "y"}
WIDE = {"layout": "attributes", "target": "y"}


def as_rows(examples):
    rows = [
        {"basket": n, "item": item, "y": name}
        for n, (items, name) in enumerate(examples)
        for item in items or [None]
    ]
    return pyarrow.Table.from_pylist(rows)


def test_a_case_worked_by_hand():
    """Rules at half of a class and 60%, in order, with the baskets that are left when each is reached:

    a => p      3/3   gets 1, 2 and 3 right                        errors with the best default: 1
    b, c => q   2/2   gets 4 and 5 right                           1
    c => q      3/4   gets 6 right, since 3 is taken               0: only 7 is left, and is p
    b => p      3/5   would get 7 right, but saves no error
    """
    baskets = [("ab", "p"), ("ab", "p"), ("ac", "p"), ("bc", "q"), ("bc", "q"), ("c", "q"), ("b", "p")]
    with basketsql.classify(as_rows(baskets), **LONG, min_support=0.5, min_confidence=0.6) as result:
        assert result.classifier.fetchall() == [
            (1, "a => y=p", ["a"], "p", 3, 1.0, 3, 3),
            (2, "b, c => y=q", ["b", "c"], "q", 2, 1.0, 2, 2),
            (3, "c => y=q", ["c"], "q", 3, 0.75, 1, 1),
            (4, "otherwise => y=p", [], "p", 4, 4 / 7, 1, 1),
        ]


@pytest.mark.sampled(spark=1)
@pytest.mark.parametrize("seed", range(1, 11))
def test_the_list_is_cbas_and_each_prediction_is_its_first_matching_rule(engine, seed):
    rng = random.Random(seed)
    examples = []
    for _ in range(rng.choice([20, 130, 1100])):
        items = {item for item in "abcdefg" if rng.random() < 0.45}
        name = "p" if {"a", "b"} <= items else "q" if items & {"c", "d"} else "r"
        examples.append((items, rng.choice("pqr") if rng.random() < 0.3 else name))
    share, confidence = rng.choice([Fraction(1, 100), Fraction(1, 10)]), rng.choice([0, Fraction(1, 2)])
    options = {
        **LONG,
        "min_support": share,
        "min_confidence": confidence,
        "max_length": 5,
        "holdout": "basket % 4 = 0",
    }
    batches = {"_FEWEST_RULES": 16, "_BLOCKS_IN_FIRST_BATCH": 1} if seed % 2 else {"_FEWEST_RULES": 32}
    table, db = engine.load(as_rows(examples)), engine.db
    with forced(rng, in_parts=engine.dialect == "duckdb"), patch.multiple(matching, **batches):
        with basketsql.classify(table, db=db, **options, into=f"mart.{table}") as result:
            listed, summary = records(result.classifier), result.summary
            confusion = [tuple(row.values()) for row in records(result.confusion)]
        predicted = [tuple(row.values()) for row in records(basketsql.predict(f"mart.{table}", table, db=db))]
    training = [each for number, each in enumerate(examples) if number % 4]
    assert [(row["antecedent"], row["class"]) for row in listed] == oracle.cba(training, share, confidence, 5)
    firsts = [next(row for row in listed if items >= set(row["antecedent"])) for items, _ in examples]
    assert predicted == [(n, row["class"], row["confidence"], row["rule"]) for n, row in enumerate(firsts)]
    pairs = Counter((name, row["class"]) for (_, name), row in list(zip(examples, firsts, strict=True))[::4])
    assert confusion == sorted((*pair, count) for pair, count in pairs.items())
    assert summary["accuracy"] == sum(n for (a, b), n in pairs.items() if a == b) / pairs.total()


@pytest.mark.sampled(spark=1)
@pytest.mark.parametrize("seed", range(4))
def test_cuts_are_fayyad_and_iranis_from_the_training_rows_alone(engine, seed):
    rng = random.Random(seed)
    rows = []
    for number in range(300):
        x = rng.randrange(60) if seed % 2 else round(rng.gauss(30, 15), 2)
        y = rng.randrange(3) if rng.random() < 0.2 else int(x // 13) % 3
        rows.append(
            {"x": x if number % 50 else None, "noise": rng.random(), "y": y, "is_late": number >= 200}
        )
    table = engine.load(pyarrow.Table.from_pylist([{"id": n, **row} for n, row in enumerate(rows)]))
    with basketsql.classify(table, db=engine.db, **WIDE, basket="id", holdout="is_late") as result:
        found = [(row["attribute"], row["cut"]) for row in records(result.cuts)]
    expected = oracle.cuts([(row["x"], row["y"]) for row in rows[:200] if row["x"] is not None])
    assert len(expected) > 1
    assert all(
        name == "x" and low <= cut < high for (name, cut), (low, high) in zip(found, expected, strict=True)
    )


def test_a_rare_class_gets_a_rule():
    examples = [("ab", "usual")] * 3000 + [("az", "rare")] * 6
    with basketsql.classify(as_rows(examples), **LONG) as result:
        assert result.summary["min_counts"] == {"usual": 30, "rare": 2}
        assert result.summary["training_accuracy"] == 1


def test_a_wide_dense_table_stays_within_the_budget_and_says_what_it_chose(con):
    cells = ", ".join(f"hash(range * 100 + {n}) % 10 < 8 AS c{n}" for n in range(40))
    with basketsql.classify(f"SELECT {cells}, c0 <> c1 AS y FROM range(400)", db=con, **WIDE) as result:
        summary = result.summary
    assert summary["class_rules"] <= 4 * class_rules._CANDIDATES_IN_LEVEL
    assert summary["extended"]["2"][0] < summary["extended"]["2"][1]
    assert (summary["training_accuracy"], summary["classifier"] <= 4) == (1, True)


def test_the_column_that_a_class_is_made_from_gives_no_items(con):
    source = "SELECT range AS amount, range // 60 AS size FROM range(100)"
    with basketsql.classify(source, db=con, layout="attributes", target="amount >= 50 AS is_large") as result:
        assert result.cuts.select("attribute").fetchall() == [("size",)]


def test_baskets_with_no_class_are_left_out_and_useless_items_leave_the_default():
    examples = [("a", "p")] * 6 + [("a", "q")] * 3 + [("a", None)] * 20
    with basketsql.classify(as_rows(examples), **LONG) as result:
        assert result.classifier.select("rule, count, confidence").fetchall() == [
            ("otherwise => y=p", 6, 2 / 3)
        ]
        assert [each[:18] for each in result.summary["warnings"]] == [
            "baskets left out, ",
            "no rule predicts b",
        ]
        assert len(basketsql.predict(result, as_rows(examples))) == 29


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": None}, "target is required"),
        ({"target": "x"}, "target has 90 values in 90 baskets"),
        ({"target": "NULL::INT AS z"}, "every basket's target is NULL"),
        ({"holdout": "true"}, "every basket meets holdout"),
        ({"holdout": "false"}, "no basket with a class meets it"),
        ({"where": "false"}, "the source has no baskets"),
        ({"class_support": {"2": 0.1}}, "there is no class '2'"),
    ],
)
def test_errors_name_the_cause(con, options, message):
    with pytest.raises(InputError, match=message):
        basketsql.classify("SELECT range AS x, range % 2 AS y FROM range(90)", db=con, **WIDE | options)
    assert scratch_tables(con) == []


def test_on_the_car_data_it_is_far_better_than_the_commonest_class(shared, capsys):
    source = f"SELECT *, row_number() OVER () % 7 = 0 AS is_test FROM '{shared / 'data/car.csv'}'"
    run_cli("classify", source, "--layout=attributes", "--target=class", "--holdout=is_test")
    lines = capsys.readouterr().out.splitlines()
    assert lines[2].split()[1:4] in (["persons=2", "=>", "class=unacc"], ["safety=low", "=>", "class=unacc"])
    right, commonest = (float(word[:-1]) for word in lines[-2].split() if word.endswith("%"))
    assert (right > 90, 65 < commonest < 75) == (True, True)


@pytest.mark.parametrize("layout", [{"basket": "basket", "item": "item"}, {"layout": "attributes"}])
def test_a_class_may_be_a_zoned_time(engine, layout):
    table = engine.load(pyarrow.table({"basket": range(8), "item": ["a", "b"] * 4}))
    zoned = "TIMESTAMP_LTZ" if engine.dialect == "spark" else "TIMESTAMPTZ"
    day = "CASE item WHEN 'a' THEN '2025-01-01 00:00:00+00' ELSE '2025-01-02 00:00:00+00' END"
    source = f"SELECT basket, item, CAST({day} AS {zoned}) AS y FROM {table}"
    with basketsql.classify(source, db=engine.db, **layout, target="y", min_count=2) as result:
        assert result.summary["training_accuracy"] == 1
        assert result.summary["default_class"] in ("2025-01-01 00:00:00+00", "2025-01-02 00:00:00+00")
