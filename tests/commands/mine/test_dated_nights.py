"""Nights with `time`: retries, backfills, lost days and thin days."""

import json
import random
from datetime import date, timedelta
from functools import cache

import duckdb
import pyarrow
import pytest

import basketsql
from basketsql import InputError
from basketsql.commands.mine import history_screen
from basketsql.commands.opening import reading
from basketsql.screens.screen import first_screen
from tests.core.findings.test_judgement import background
from tests.dated import LONG
from tests.helpers import cli, loader, mine_t, records, run_cli

FIRST = date(2024, 1, 1)
JOB = {"time": "day", "window": "14 days", "min_count": 20, "max_length": 2, "into": "a"}


def day(number):
    return str(FIRST + timedelta(number))


@cache
def sales(first=FIRST):
    """60 baskets a day for 70 days. q and r always go together, v and w until day 30, and x and y from day 50."""
    rng, rows = random.Random(1), []
    for number, basket in enumerate(background(rng, 4200)):
        pair = {0: "qr", 1: "vw" * (number < 1800), 2: "xy" * (number >= 3000)}.get(number % 5, "")
        rows += [
            {"basket": number, "item": item, "day": first + timedelta(number // 60)}
            for item in [*basket, *pair]
        ]
    return pyarrow.Table.from_pylist(rows)


@pytest.fixture
def night(con):
    loader(con)(sales())

    def run(number=None, **options):
        with mine_t(con, **{**JOB, "as_of": number and day(number), **options}) as result:
            return result.summary

    return run


def news(summary):
    return [
        sorted(each["name"].split(" => ")) for kind in ("new", "gone") for each in summary[f"{kind}_findings"]
    ]


def nights_kept(con):
    return [
        str(each)
        for (each,) in con.sql("SELECT min(as_of) FROM a_history GROUP BY run_id ORDER BY 1").fetchall()
    ]


@pytest.mark.parametrize("keep_history", [1, 2, 400])
def test_a_retry_keeps_the_nights_news_and_the_next_night_has_none(night, keep_history):
    told = [news(night(number, keep_history=keep_history)) for number in (25, 60, 60, 60, 61)]
    assert told == [[], *[[["x", "y"], ["v", "w"]]] * 3, []]


def test_a_retry_takes_back_the_news_of_a_bad_try(con, night):
    night(20)
    assert news(night(21, where="item <> 'q'")) == [["q", "r"]]
    assert news(night(21)) == []


def test_a_backfill_adds_only_to_the_history(con, night):
    night(58)
    night(60)
    tables = [f"a_{name}" for name in ("rules", "findings", "pairs", "days")]
    published = [con.table(name).fetchall() for name in tables]
    # It has too few baskets to pass the load guard, and other findings.
    filled = night(4)
    assert (filled["is_backfill"], news(filled), "this is a backfill" in filled["warnings"][0]) == (
        True,
        [],
        True,
    )
    assert [con.table(name).fetchall() for name in tables] == published
    night(58)
    with reading("a", con) as reader:
        assert reader.latest_run().as_of == day(60)
        screen = first_screen(history_screen.view(reader), 5)
    assert [row[1] for row in screen.rows] == ["60 168 168", "- 108 132", "60 - -"]
    assert f"from {day(4)} to {day(60)};" in screen.footer[1]
    rows = records(basketsql.show("a", db=con, show="history", item="q"))
    assert [str(row["as_of"]) for row in rows] == [day(60), day(58), day(4)]
    assert news(night(61)) == []


def test_backfills_push_no_later_night_out_of_the_history(con, night):
    for number in (59, 60, 20, 21):
        night(number, keep_history=2)
    assert nights_kept(con) == [day(21), day(59), day(60)]
    night(61, keep_history=2)
    assert nights_kept(con) == [day(60), day(61)]


def test_many_backfills_cannot_hide_the_published_run(night, monkeypatch):
    monkeypatch.setattr("basketsql.publishing.ownership._RUNS_SEARCHED", 1)
    assert [night(number).get("is_backfill") for number in (60, 20, 21)] == [None, True, True]


@pytest.mark.parametrize("command", ["mine", "related"])
@pytest.mark.parametrize(("lost", "first"), [("BETWEEN 55 AND 56", 55), ("<= 48", 48)])
def test_days_that_the_last_run_had_are_guarded(con, night, command, lost, first):
    def run(number):
        job = JOB if command == "mine" else {name: JOB[name] for name in ("time", "window", "into")}
        getattr(basketsql, command)("t", db=con, **LONG, **job, as_of=day(number)).close()

    run(60)
    con.execute(f"DELETE FROM t WHERE basket // 60 {lost}")
    with pytest.raises(InputError, match=f"the baskets of {day(first)}.* fell by 100%, from 60"):
        run(61)


def test_a_source_may_drop_its_oldest_rows_and_a_small_day(con, night):
    con.execute("DELETE FROM t WHERE basket // 60 = 40 AND basket % 60 >= 19")
    night(60, window=None)
    con.execute("DELETE FROM t WHERE basket < 7 * 60 - 5 OR basket // 60 = 40")
    assert night(61, window=None)["thin_days"] == []


def test_another_window_or_time_column_counts_other_days(night):
    night(60, window="28 days")
    assert "that run had a different window" in night(61, window="7 days")["warnings"][0]
    assert night(62, window="7 days", time="day + 2 * (basket // 60 = 58)::INT")["as_of"] == day(62)


def test_a_retry_makes_no_news_of_its_own(con, night):
    """The night before had few baskets, so it could not show x and y to be new. Nor can the first try."""
    night(49, window="1 day", min_count=5)
    assert [night(60, min_count=5)["new"] for _ in range(2)] == [0, 0]


def test_a_thin_day_is_named_on_its_night_and_its_retry(con, night):
    night(60, window=3)
    con.execute("DELETE FROM t WHERE basket // 60 = 61 AND basket % 3 > 0")
    first, again, later = (night(number, window=3) for number in (61, 61, 62))
    assert [each["thin_days"] for each in (first, again, later)] == [[day(61)], [day(61)], []]
    assert day(61) in first["warnings"][0]
    assert con.sql("SELECT day::TEXT, baskets FROM a_days WHERE is_thin").fetchall() == [(day(61), 20)]


def test_a_quiet_weekday_or_a_tiny_shop_is_not_thin(con, night):
    con.execute("DELETE FROM t WHERE isodow(day) = 7 AND basket % 6 > 0")
    assert night(into=None, window=None)["thin_days"] == []
    assert night(into=None, window=None, where="basket % 60 < if(basket // 60 = 30, 1, 3)")["thin_days"] == []


def test_the_clocks_own_day_is_judged_only_once_it_is_over(con, night):
    loader(con)(sales(date.today() - timedelta(69)))
    con.execute("DELETE FROM t WHERE basket > 69 * 60")
    found = night()
    assert (found["as_of"], found["thin_days"], found["warnings"]) == (str(date.today()), [], [])
    assert found["load"]["days"]["last_ended"] == str(date.today() - timedelta(1))


def test_no_load_since_an_earlier_day(con, night):
    assert [night().get("is_stalled") for _ in range(2)] == [None, None]
    con.execute("UPDATE a_runs SET finished_at = finished_at - INTERVAL 1 DAY")
    assert night(69).get("is_stalled") is None
    assert night()["warnings"][0].startswith(f"no load has come: the source's last day is {day(69)}")
    con.execute("UPDATE a_runs SET finished_at = finished_at + INTERVAL 1 DAY")
    assert night(where="basket < 60 * 65")["is_stalled"]


def test_a_date_in_the_future_or_a_mistyped_as_of_holds_up_no_night(con, night):
    night(300, window=None)
    assert "is_backfill" not in night(69, window=None)
    loader(con)(sales(date.today() - timedelta(69)))
    con.execute(f"INSERT INTO t VALUES (-1, 'q', '{date.today() + timedelta(25)}')")
    assert night(into="b")["as_of"] == str(date.today())
    night(into="b", as_of=date.today() + timedelta(3))
    assert "is_backfill" not in night(into="b")


def test_a_source_that_has_lost_its_latest_months_is_refused(night):
    night()
    with pytest.raises(InputError, match="baskets fell by 7"):
        night(where="basket < 4 * 60")


def test_an_empty_night_or_a_long_pause_is_no_load_and_the_published_night_is_remembered(night):
    night(60)
    assert night(where="false", allow_empty=True)["warnings"] == ["no load has come: there are no baskets"]
    assert night(55)["is_backfill"]
    assert (
        f"no load has come: the last basket was on {day(69)}"
        in night(150, window=None, into=None)["warnings"]
    )


def test_a_later_night_that_is_published_meanwhile_stays(con, night, monkeypatch):
    real, others = basketsql.commands.mine.run.of_night, [61]
    night(59)

    def overtaken(*arguments):
        if others:
            mine_t(con.cursor(), **JOB, as_of=day(others.pop())).close()
        return real(*arguments)

    monkeypatch.setattr("basketsql.commands.mine.run.of_night", overtaken)
    with pytest.raises(InputError, match="a later night was published while this one ran"):
        night(60)


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with duckdb.connect("a.duckdb") as con:
        loader(con)(sales())

    def write(text):
        shared = 'db = "a.duckdb"\nsource = "t"\nbasket = "basket"\nitem = "item"\ntime = "day"\nwindow = "14 days"\n'
        (tmp_path / "job.toml").write_text(shared + text)
        return "--config=job.toml"

    return write


def test_one_job_file_for_two_commands_and_an_alert(job, tmp_path):
    config = job(
        'max_length = 2\ntop = 3\nalert-on = ["new", "thin"]\nas_of = 2024-01-26\n'
        '[mine]\ninto = "a"\nsummary = "a.json"\n[related]\ninto = "b"\nwindow = "7 days"\nsummary = "b.json"'
    )
    for command in ("mine", "related"):
        run_cli(command, config)
    sizes = [json.loads((tmp_path / name).read_text())["baskets"] for name in ("a.json", "b.json")]
    assert sizes == [14 * 60, 7 * 60]
    done = cli("mine", config, "--as-of", day(60))
    assert (done.returncode, done.stderr, "x => y" in done.stdout or "y => x" in done.stdout) == (
        5,
        "alert: new findings: 1\n",
        True,
    )
    assert json.loads((tmp_path / "a.json").read_text())["as_of"] == day(60)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('into = "a"\n[related]\ntop = 3', r"into must stand in a command's table, such as \[related\]"),
        ("[related]\nmin_count = 3", r"\[related\]: there is no option 'min_count'"),
        ("[relatd]\ntop = 3", "there is no option 'relatd'"),
        ('alert_on = "gone"', "alert_on gone needs into"),
    ],
)
def test_mistakes_in_a_job_file(job, text, message):
    with pytest.raises(InputError, match=message):
        run_cli("mine", job(text))


def test_an_alert_that_a_command_cannot_give_is_refused_unless_it_is_shared(job):
    run_cli("related", job('alert_on = "new"'))
    with pytest.raises(InputError, match="alert_on cannot be gone in related"):
        run_cli("related", job(""), "--alert-on=gone")
