"""What is special to one segment."""

import random

import pytest

from tests.cases import forced
from tests.commands.compare.checks import check_elsewhere
from tests.core.findings.test_judgement import background
from tests.helpers import mine_t, run_cli, store


@pytest.mark.parametrize(
    ("seed", "options"),
    list(
        enumerate(
            [{}, {}, {"target": "outcome"}, {"taxonomy": ["aisle"], "customer": "basket"}, {"exclude": "a"}]
        )
    ),
)
@pytest.mark.sampled(spark=1)
def test_elsewhere_lift_by_brute_force(engine, seed, options):
    with forced(random.Random(seed), in_parts=engine.dialect == "duckdb"):
        check_elsewhere(seed, engine.db, engine.load, **options)


def distinctive(con, here, there, **options):
    shops = [[*background(random.Random(1)), *planted] for planted in (here, there)]
    store(con, shops[0] + shops[1])
    with mine_t(
        con, by=f"basket < {len(shops[0])} AS is_here", min_count=20, max_length=2, **options
    ) as result:
        rows = result.findings.filter("is_here").select("is_distinctive").fetchall()
        assert result.summary["distinctive"] == sum(each for (each,) in rows)
    return [each for (each,) in rows]


def test_a_link_that_others_lack_is_distinctive_and_so_are_items_that_they_lack(con):
    apart = [[item, other] for item in "xy" for other in "abcdefghijklmnop"] * 4
    assert distinctive(con, ["xy"] * 100, [*apart, "xy"]) == [True]
    assert distinctive(con, ["xy"] * 100, []) == [True]


def test_items_that_are_merely_rarer_are_not(con):
    assert distinctive(con, ["xy"] * 60, ["xy"] * 900) == [False]


def test_one_segment_has_no_elsewhere(con):
    store(con, [*background(random.Random(1)), *["xy"] * 100])
    with mine_t(con, by="1 AS shop", max_length=2) as result:
        assert result.findings.select("elsewhere_lift, is_distinctive").fetchall() == [(None, False)]


def test_the_salmon_at_harbour_leads(shop, capsys):
    run_cli("mine", "sales", f"--db={shop}", "--basket=order_id", "--item=product", "--by=store")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["store", "rule", "count", "adjusted_lift", "elsewhere_lift"]
    assert {line.split()[0] for line in lines[2:4]} == {"Harbour", "Campus"}
    assert lines[2].split()[:4] == ["Harbour", "lemons", "=>", "salmon"]
