"""Windows, weeks and nights on servers."""

import random
from datetime import date, timedelta

import pytest

import basketsql
from basketsql import InputError
from tests.commands.mine.test_dated_nights import JOB, day, news, sales
from tests.dated import LONG, as_text, check_window, timed_rows
from tests.helpers import records


@pytest.mark.floor
def test_windows(server, request):
    rows = timed_rows(random.Random(1))
    table = server.load(as_text(rows))
    if server.dialect == "spark":
        request.getfixturevalue("configure")({"session.timeZone": "Pacific/Auckland"})
    else:
        server.run("SET TimeZone = 'Pacific/Auckland'; SET DateStyle = 'German'")
    zoned = "TIMESTAMPTZ" if server.dialect == "postgres" else "TIMESTAMP_LTZ"
    check_window(table, server.db, rows, "zoned", None, 30)
    check_window(table, server.db, rows, f"CAST(zoned AS {zoned})", date(2024, 3, 20), 10)
    for text in ("soon", "2024-02-30"):
        with pytest.raises(InputError, match=text):
            basketsql.mine(
                table, db=server.db, **LONG, time=f"CASE WHEN basket = 3 THEN '{text}' ELSE plain END"
            )
    assert server.scratch() == []


def test_a_retry_and_a_backfill(server):
    rows = sales()
    table = server.load(rows.set_column(2, "day", rows["day"].cast("string")))
    told = []
    # On Spark, each run takes a minute.
    nights = (60, 20) if server.dialect == "spark" else (25, 60, 60, 20)
    for number in nights:
        with basketsql.mine(
            table, db=server.db, **LONG, **{**JOB, "into": "dated.a"}, as_of=day(number)
        ) as result:
            told.append(len(news(result.summary)))
    assert told == ([0, 2, 2, 0] if len(nights) > 2 else [0, 0])
    assert str(server.run("SELECT max(day) FROM dated.a_days")[0][0]) == day(60)
    history = records(basketsql.show("dated.a", db=server.db, show="history", item="q"))
    assert [str(row["as_of"]) for row in history] == sorted(set(map(day, nights)), reverse=True)


def test_old_partitions_are_not_read(postgres):
    today = date.today()
    postgres.run(
        f"""CREATE TABLE parted (basket BIGINT, item TEXT, day DATE) PARTITION BY RANGE (day);
        CREATE TABLE parted_old PARTITION OF parted FOR VALUES FROM (MINVALUE) TO ('{today - timedelta(90)}');
        CREATE TABLE parted_new PARTITION OF parted FOR VALUES FROM ('{today - timedelta(90)}') TO (MAXVALUE);
        INSERT INTO parted SELECT n / 2, n % 2, DATE '{today}' - 1 - n / 100 FROM generate_series(0, 39999) AS n"""
    )
    with postgres.db.transaction():
        with basketsql.mine("parted", db=postgres.db, **LONG, time="day", window=28) as result:
            assert result.summary["baskets"] == 28 * 50
        # The advice looks at a few first rows.
        assert postgres.run(
            "SELECT seq_tup_read < 10000 FROM pg_stat_xact_user_tables WHERE relname = 'parted_old'"
        ) == [(True,)]
