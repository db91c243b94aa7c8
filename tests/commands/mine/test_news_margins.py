"""What keeps an ordinary night from giving news.

Where both nights have as many baskets, the standard error of a change in a count is the root of the two counts' sum.
"""

from tests.counted import pair, store_counted
from tests.helpers import mine_t


def night(con, *parts, total=1000, **options):
    """The items of the new findings, and of those that are gone."""
    store_counted(con, *parts, total=total)
    job = {"min_count": 20, "into": "a", "allow_empty": True, "max_drop": "100%", **options}
    with mine_t(con, **job) as result:
        return [
            sorted("".join(sorted(filter(str.isalpha, each["name"]))) for each in result.summary[kind])
            for kind in ("new_findings", "gone_findings")
        ]


def listed(con):
    return sorted("".join(items) for (items,) in con.sql("SELECT items FROM a_findings").fetchall())


def test_however_sure_the_change_new_takes_a_quarter_more_and_gone_a_peak_half_as_high_again(con):
    """What was not frequent is taken to have been at the threshold."""
    large = {"total": 6000, "min_count": 1000}
    night(con, {"ef": 1480, "gh": 1490}, **large)
    assert night(con, {"ab": 1240, "cd": 1260, "ef": 990, "gh": 990}, **large) == [["cd"], ["gh"]]
    assert listed(con) == ["ab", "cd"]


def test_however_steep_the_change_new_takes_two_standard_errors_and_gone_three(con):
    night(con, {"ef": 42, "gh": 43})
    assert night(con, {"ab": 34, "cd": 35, "ef": 19, "gh": 19}) == [["cd"], ["gh"]]
    assert listed(con) == ["ab", "cd"]


def test_a_few_customers_who_come_and_go_are_no_news(con):
    """Six customers have the 60 baskets of ab, and sixty those of cd."""
    habit = {"customer": "if(place < 60, place // 10, place)"}
    night(con, {"": 120, "xy": 50}, **habit)
    assert night(con, {"ab": 60, "cd": 60, "xy": 50}, **habit) == [["cd"], []]
    assert listed(con) == ["ab", "cd", "xy"]
    assert night(con, {"": 120, "xy": 50}, **habit) == [[], ["cd"]]


def test_one_that_is_hidden_but_still_significant_is_not_gone(con):
    """Both halve, and fall under min_confidence. Only c and d now meet as often as chance would have it."""
    job = {"total": 2500, "min_confidence": 0.5}
    night(con, {"xy": 50, "ab": 200, "cd": 200}, **job)
    assert night(con, {"xy": 50} | pair(100, 250, items="ab") | pair(100, 500, items="cd"), **job) == [
        [],
        ["cd"],
    ]
    assert listed(con) == ["xy"]


def test_nor_is_a_longer_one_on_a_night_that_has_no_rule_at_all(con):
    job = {"total": 2500, "min_confidence": 0.5, "customer": "place"}
    night(con, {"abc": 200, "xy": 50}, **job)
    assert night(con, {"abc": 100, **dict.fromkeys(["ab", "ac", "bc", *"abc"], 110)}, **job) == [[], ["xy"]]
    assert len(con.table("a_rules")) == 0


def test_the_smaller_night_sets_the_standard_error(con):
    """Support goes from at most 4% to 5.5% and back to 3%, which 500 baskets cannot tell apart."""
    night(con, {"xy": 50}, total=500)
    assert night(con, {"xy": 1000, "ab": 550}, total=10_000) == [[], []]
    assert listed(con) == ["ab", "xy"]
    assert night(con, {"xy": 50, "ab": 15}, total=500) == [[], []]


def test_one_that_was_as_frequent_before_is_not_new(con):
    night(con, {"xy": 50} | pair(160, 400, items="ab"))
    assert listed(con) == ["xy"]
    assert night(con, {"xy": 50, "ab": 160}) == [[], []]
    assert listed(con) == ["ab", "xy"]


def test_a_lower_threshold_uncovers_nothing_new(con):
    """A tenth of the large segment is far more than the least count of the run, which is the small one's."""
    parts, job = [{"xy": 30}, {"xy": 300, "ab": 150}], {"total": [100, 2000], "by": "part", "min_count": None}
    night(con, *parts, **job, min_support="10%")
    assert night(con, *parts, **job, min_support="2%") == [[], []]
    assert listed(con) == ["ab", "xy", "xy"]


def test_crossing_an_items_own_threshold_is_no_news(con):
    job = {"item_support": {"a": "10%", "b": "10%"}}
    night(con, {"xy": 50, "ab": 95}, **job)
    assert night(con, {"xy": 50, "ab": 105}, **job) == [[], []]
    assert listed(con) == ["ab", "xy"]


def test_a_segment_with_rows_but_no_baskets_loses_no_finding(con):
    con.execute("CREATE TABLE lost (part INT)")
    job = {"by": "part", "basket": "if(part IN (FROM lost), NULL, basket)"}
    night(con, {"xy": 50}, {"xy": 50}, **job)
    con.execute("INSERT INTO lost VALUES (1)")
    assert night(con, {"xy": 50}, {"xy": 50}, **job) == [[], []]
    assert listed(con) == ["xy"]


def test_a_run_that_mines_something_else_is_not_compared(con):
    night(con, {"xy": 50, "ab": 90, "cd": 90}, exclude="a")
    assert night(con, {"xy": 50, "ab": 90, "cd": 90}, exclude="c") == [[], []]
    assert listed(con) == ["ab", "xy"]
