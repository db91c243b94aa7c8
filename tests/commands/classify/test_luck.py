"""What keeps the luck of the training rows out of a classifier."""

import pyarrow

import basketsql
from tests.helpers import records
from tests.steps import run_step, table


def learnt(counts, **options):
    """The rules and the summary, from the number of baskets of each (items, class)."""
    examples = [example for example, count in counts.items() for _ in range(count)]
    rows = [
        {"basket": number, "item": item, "y": name}
        for number, (items, name) in enumerate(examples)
        for item in items or [None]
    ]
    job = {"basket": "basket", "item": "item", "target": "y", **options}
    with basketsql.classify(pyarrow.Table.from_pylist(rows), **job) as result:
        return [row["rule"] for row in records(result.classifier)], result.summary


def test_a_condition_that_sheds_a_wrong_row_or_two_by_luck_is_left_out():
    """Marked down, 6 of 6 is 0.73 and 18 of 20 is 0.76."""
    rules, summary = learnt({("a", "p"): 12, ("ab", "p"): 6, ("a", "q"): 2, ("b", "q"): 20})
    assert rules == ["a => y=p", "otherwise => y=q"]
    assert summary["min_counts"] == {"p": 3, "q": 3}


def test_among_many_rows_a_rule_must_save_more_than_one_error():
    rules, _ = learnt({("", "p"): 14_400, ("a", "q"): 100, ("b", "q"): 11, ("b", "p"): 10})
    assert rules == ["a => y=q", "otherwise => y=p"]


def test_rules_that_only_agree_with_the_default_do_not_lengthen_the_list():
    rules, _ = learnt({("a", "p"): 30, ("", "p"): 30, ("z", "q"): 9, ("z", "p"): 1})
    assert rules == ["z => y=q", "otherwise => y=p"]


def test_with_thresholds_too_a_rule_must_be_more_confident_than_a_simpler_one():
    _, summary = learnt({("ab", "p"): 5, ("c", "q"): 5}, min_support=0.5)
    assert summary["class_rules"] == 3


def test_the_budget_goes_to_what_follows_the_class_and_not_to_what_is_common(con):
    rows = run_step(
        con,
        "classify/rules.extended",
        level=table("prefix item_1 item_2 count", (1, 1, 2, 90), (1, 1, 3, 50)),
        items=table("code count total", (1, 100, 1000), (2, 900, 1000), (3, 50, 1000)),
        k=2,
        budget=0,
    )
    assert [row["item_2"] for row in rows] == [3]
