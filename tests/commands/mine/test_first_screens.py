import csv
import random
import re
import shlex

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from tests.core.findings.test_judgement import background
from tests.helpers import run_cli, store

LONG = ("--basket=basket", "--item=item")
VISITS = ("--customer=customer", "--time=day", "--item=item", "--max-length=2")


@pytest.fixture
def run(tmp_path, capsys):
    def printed(*arguments):
        run_cli(*arguments, f"--db={tmp_path / 'shop.duckdb'}")
        return capsys.readouterr().out.splitlines()

    return printed


@pytest.fixture
def stock(tmp_path):
    def write(baskets):
        with duckdb.connect(tmp_path / "shop.duckdb") as con:
            store(con, baskets)

    return write


def first_cells(lines):
    return [line.split("  ")[0] for line in lines[2 : lines.index("")]]


def test_two_findings_of_a_theme_lead_the_rest_fill_the_screen_and_programs_still_get_rules(run, stock):
    long_name = "a product with a very long name, " * 3
    spokes = [["hub", spoke] for spoke in "uvw" for _ in range(200)]
    stock([*background(random.Random(1), 6000), *spokes, *[[long_name, "z"]] * 30])
    lines = run("mine", "t", *LONG, "--max-length=2", "--min-support=0.4%", "--into=a")
    assert lines[0].split() == ["rule", "count", "expected", "adjusted_lift", "confidence"]
    assert ["hub" in line for line in lines if "=>" in line] == [True, True, False, True]
    assert max(map(len, lines)) == 100
    assert "4 of 4 findings, from 6,630 baskets" in lines[-4]
    assert lines[-1] == "For more, run mine with no threshold."
    assert run("show", "a") == lines
    assert "lift_low" in run("show", "a", "--order-by=count")[0]
    assert next(csv.reader(run("show", "a", "--format=csv")))[:2] == ["rule_id", "rule"]
    assert run("show", "a", "--show=findings")[-1] == "4 of 4 findings"
    assert run("show", "a", "--show=findings", "--order-by=rank") == run("show", "a", "--show=findings")
    with pytest.raises(InputError, match="'excess' is a column of the findings"):
        run("show", "a", "--order-by=excess")


def test_auto_is_not_offered_where_it_would_give_less_and_says_what_it_chose(run, stock):
    stock([list(range(12))] * 100 + [[0, 1]] * 100)
    assert "For more" not in "".join(run("mine", "t", *LONG, "--min-count=50", "--max-consequent=1"))
    assert run("mine", "t", *LONG, "--min-support=auto", "--max-itemsets=100")[-1] == (
        "This skips what is in under 101 baskets."
    )


def test_ten_baskets_give_rules_and_the_reason(run, stock):
    stock(["ab"] * 3 + ["cd"] * 3 + list("acef"))
    lines = run("mine", "t", *LONG)
    assert first_cells(lines) == ["b => a", "d => c"]
    assert lines[-1] == "No rule is a finding: with only 10 baskets, each of them could be chance."


def test_a_finding_of_every_segment_is_shown_once(run, stock):
    stock([*background(random.Random(2)), *["xy"] * 200])
    lines = run("mine", "t", *LONG, "--max-length=2", "--by=basket % 2 AS shop")
    assert (lines[0].split()[-1], lines[2].split()[-1], lines[3]) == ("in_segments", "2", "")
    clashing = run("mine", "t", *LONG, "--max-length=2", "--by=basket % 2 AS in_segments")
    assert clashing[0].split() == ["in_segments", "rule", "count", "expected", "adjusted_lift", "confidence"]


def test_an_items_companions_come_by_their_evidence_and_with_the_multiplier_of_the_findings(run, stock):
    stock([*background(random.Random(1), 6000), *["xy"] * 200, *["xuv"] * 120, *["xm"] * 9, *["m"] * 300])
    found = list(
        csv.DictReader(
            run(
                "mine",
                "t",
                *LONG,
                "--max-length=3",
                "--min-count=5",
                "--into=a",
                "--show=findings",
                "--format=csv",
            )
        )
    )
    [pair] = [row for row in found if row["items"] == '["x","y"]']
    lines = run("show", "a", "--item=x")
    assert lines[0].split() == ["other", "count", "confidence", "expected", "adjusted_lift"]
    assert (sorted(first_cells(lines)[:3]), first_cells(lines)[3:]) == (["u", "v", "y"], ["m"])
    assert lines[-2].startswith("3 stand out")
    rows = {row["other"]: row for row in csv.DictReader(run("show", "a", "--item=x", "--format=csv"))}
    assert (list(rows), list(rows["y"])[-1]) == (first_cells(lines), "is_finding")
    assert rows["y"]["adjusted_lift"] == pair["adjusted_lift"]


def test_without_findings_an_items_companions_have_only_their_lift(run, stock):
    stock([["milk", "bun"]] * 50 + [["bun", "frank"]] * 30 + [["milk"], ["tea"]] * 200)
    run("mine", "t", *LONG, "--no-findings", "--into=a")
    lines = run("show", "a", "--item=bun")
    assert (first_cells(lines), lines[0].split()[-1]) == (["frank", "milk"], "lift_low")


def test_sequences_lead_with_order_that_no_repeat_or_season_explains(run, tmp_path):
    rng = random.Random(3)
    rows = []
    for customer in range(300):
        rows += [(customer, rng.randrange(300), item) for item in "abcdefghijkl" * 2]
        rows += [(customer, 350, "tinsel")]
        rows += [(customer, 100, "printer"), (customer, 120, "ink")] * (customer < 60)
    path = tmp_path / "visits.csv"
    path.write_text("customer,day,item\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows))
    lines = run("sequences", path, *VISITS, "--into=a")
    assert first_cells(lines) == ["printer => ink"]
    assert run("show", "a") == lines
    repeats = [f"{item} => {item}" for item in "abcdefghijkl"]
    assert sorted(first_cells(run("sequences", path, *VISITS, "--show=repeats"))) == repeats
    assert sorted(first_cells(run("show", "a", "--show=repeats"))) == repeats


def test_findings_that_pair_flavours_are_noticed_on_every_engine(engine):
    rng, rows = random.Random(1), []
    for basket in range(1000):
        kind = rng.randrange(12)
        bought = {(kind, 0), (kind, 1), (rng.randrange(12), rng.randrange(4))}
        rows += [{"basket": basket, "item": f"P{a}-{b}", "category": f"kind {a}"} for a, b in sorted(bought)]
    table, columns = engine.load(pyarrow.Table.from_pylist(rows)), {"basket": "basket", "item": "item"}
    with basketsql.mine(table, db=engine.db, **columns, min_count=20, max_length=2) as result:
        assert result.summary["unused_columns"]["one_per"] == "category"


def test_one_line_of_advice_names_the_next_step_with_the_sources_own_columns(run, stock, tmp_path):
    stock(["a"])
    rng, rows = random.Random(1), []
    for basket in range(3000):
        kind, who = rng.randrange(12), f"C{rng.randrange(400)}"
        bought = {(kind, 0), (kind, 1)} if basket % 2 else set()
        bought |= {(rng.randrange(12), rng.randrange(4)) for _ in range(2)}
        quantity = -1 if basket % 50 == 0 else 1
        rows += [
            (basket, who, f"P{a}{b}", f"kind {'abcdefghijkl'[a]}", quantity * rng.choice([1, 1, 2]))
            for a, b in sorted(bought)
        ]
    path = tmp_path / "till.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("basket", "member_id", "item", "Product Type", "qty"), *rows])
    given = ["mine", path, *LONG, "--max-length=2"]
    for flag in ["--where 'qty > 0'", "--customer member_id", "--one-per 'Product Type'"]:
        advice = [line for line in run(*given) if "add --" in line]
        assert [line.partition(", add ")[2] for line in advice] == [flag]
        given += shlex.split(flag)
    assert "add --" not in "".join(run(*given))
    # Here the findings pair different kinds.
    path.write_text(re.sub(r"(P\d+1),kind", r"\1,other", path.read_text()))
    assert "add --" not in "".join(run(*given[:-2]))
