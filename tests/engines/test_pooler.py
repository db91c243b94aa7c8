"""Through a real PgBouncer, whose sessions other clients use too."""

import json
import subprocess
import threading
import time
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.pq import TransactionStatus

import basketsql
from basketsql import InputError, LimitError
from tests.engines.servers import POOL_SIZE, pgbouncer
from tests.helpers import COMMAND, cli, digest

LONG = {"basket": "basket", "item": "item"}
FLAGS = ["--basket", "basket", "--item", "item"]
COUNTS = {"p": 3, "q": 2, "pq": 2}
# The pooler itself sets application_name for each client.
TRACES = """
    SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val AND name <> 'application_name'
        AND name NOT LIKE 'transaction%'
    UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
    UNION ALL SELECT name FROM pg_prepared_statements
"""


def client(url, **settings):
    return psycopg.connect(url, prepare_threshold=None, **settings)


@pytest.fixture(scope="module")
def pooler(url):
    with pgbouncer(url) as address:
        yield address


@pytest.fixture
def pooled(pooler):
    """Its URL in transaction mode. Other clients keep it busy, and must never find a trace of ours."""
    url, done, seen = f"{pooler}/transaction", threading.Event(), []

    def busy():
        with client(url, autocommit=True) as connection:
            while not done.is_set():
                seen.append(connection.execute(TRACES).fetchall())
                connection.execute("SELECT pg_sleep(0.003)")

    others = [threading.Thread(target=busy) for _ in range(POOL_SIZE)]
    for other in others:
        other.start()
    yield url
    done.set()
    for other in others:
        other.join()
    with ExitStack() as stack:
        # Each open transaction holds a different session, so this sees them all.
        seen += [stack.enter_context(client(url)).execute(TRACES).fetchall() for _ in range(POOL_SIZE)]
    assert not any(seen)


def test_from_a_url(postgres, table, pooled):
    # More open results than the pool has sessions.
    results = [basketsql.mine(table, db=pooled, **LONG, into=into) for into in [table, *[None] * POOL_SIZE]]
    assert [digest(result).itemsets for result in results] == [COUNTS] * len(results)
    assert postgres.run(f"SELECT count(*) FROM {table}_runs") == [(1,)]
    assert len(basketsql.show(f"postgres.public.{table}", db=pooled).fetchall()) == 2
    done = cli("mine", table, "--db", pooled, *FLAGS, "--format", "json")
    assert [rule["rule"] for rule in json.loads(done.stdout)] == ["q => p", "p => q"]


@pytest.mark.parametrize("state", ["autocommit", "idle", "in transaction"])
def test_a_borrowed_connection_comes_back_as_it_was(postgres, table, pooled, state):
    with psycopg.connect(pooled, autocommit=state == "autocommit") as borrowed:
        if state == "in transaction":
            borrowed.execute("SELECT 1")
        status = borrowed.info.transaction_status
        for options, error in [
            ({"where": "item::int > 0"}, InputError),
            ({"max_itemsets": 1, "min_count": 1}, LimitError),
        ]:
            with pytest.raises(error):
                basketsql.mine(table, db=borrowed, **LONG, **options)
            assert borrowed.info.transaction_status == status
        result = basketsql.mine(table, db=borrowed, **LONG, into=table)
        assert borrowed.info.transaction_status == status
        assert postgres.run(f"SELECT to_regclass('{table}_rules') IS NOT NULL") == [
            (status == TransactionStatus.IDLE,)
        ]
        borrowed.commit()
        assert digest(result).itemsets == COUNTS
        assert borrowed.info.transaction_status == TransactionStatus.IDLE


def test_a_killed_run_leaves_nothing(postgres, table, url, pooled):
    basketsql.mine(table, db=url, **LONG, into=table).close()
    waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'relation'"
    with psycopg.connect(url) as blocker:
        # It stops the run as it publishes, when it has the most temporary tables.
        blocker.execute(f"LOCK {table}_rules IN SHARE MODE")
        with subprocess.Popen([*COMMAND, "mine", table, "--db", pooled, *FLAGS, "--into", table]) as run:
            while not (found := postgres.run(waiting)):
                assert run.poll() is None
                time.sleep(0.05)
            run.kill()
    while postgres.run(f"SELECT FROM pg_stat_activity WHERE pid = {found[0][0]} AND state <> 'idle'"):
        time.sleep(0.05)
    assert postgres.run(f"SELECT count(*) FROM {table}_runs") == [(1,)]


def test_session_mode(table, pooler):
    with psycopg.connect(f"{pooler}/session") as borrowed:
        for db in (f"{pooler}/session", borrowed):
            assert digest(basketsql.mine(table, db=db, **LONG, into=table)).itemsets == COUNTS


def test_suggest_reads_an_open_result_and_gives_the_session_back(table, pooled):
    results = [basketsql.mine(table, db=pooled, **LONG) for _ in range(POOL_SIZE + 1)]
    assert [basketsql.suggest(result, cart="q").fetchall()[0][0] for result in results] == ["p"] * len(
        results
    )
    for result in results:
        result.close()
