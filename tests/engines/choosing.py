"""A pytest plugin that runs the one suite on the engines that --engine names; see docs/development.md."""

import importlib
import sys
from collections import defaultdict
from unittest.mock import patch

import pytest

from tests.engines.drivers import DRIVERS, OnDuckDB, OnPostgres, OnSpark
from tests.engines.servers import free_port, postgres_server, spark_session
from tests.helpers import baskets_table, one_thread, release_code

# A test with one of these fixtures is about that engine alone.
_OWN_FIXTURES = {"url": "postgres", "session": "spark"}


def pytest_addoption(parser):
    parser.addoption("--engine", action="append", choices=list(DRIVERS), help="Repeat it for several.")


def _chosen(config):
    return config.getoption("engine") or ["duckdb"]


def pytest_ignore_collect(collection_path, config):
    """The servers' own tests import their drivers."""
    is_theirs = collection_path.parent.name == "engines" and collection_path.name.startswith("test_")
    return (is_theirs and _chosen(config) == ["duckdb"]) or None


def pytest_generate_tests(metafunc):
    for fixture, names in (("engine", list(DRIVERS)), ("server", list(DRIVERS)[1:])):
        if fixture in metafunc.fixturenames:
            metafunc.parametrize(fixture, names, indirect=True)


def _engine_of(test):
    given = test.callspec.params if hasattr(test, "callspec") else {}
    own = (name for fixture, name in _OWN_FIXTURES.items() if fixture in test.fixturenames)
    # Those of the servers' tests that need no server run beside PostgreSQL's.
    other = (
        "postgres" if test.path.parent.name == "engines" and test.path.name.startswith("test_") else "duckdb"
    )
    return given.get("engine") or given.get("server") or next(own, other)


def pytest_collection_modifyitems(config, items):
    cases = defaultdict(list)
    for test in items:
        name = _engine_of(test)
        needs = [each for mark in test.iter_markers("needs") for each in mark.args]
        if name in _chosen(config) and set(needs) <= set(DRIVERS[name].has):
            cases[test.function, name].append(test)
    kept = set()
    for (_, name), tests in cases.items():
        sampled = tests[0].get_closest_marker("sampled")
        most = min(len(tests), sampled.kwargs.get(name, len(tests)) if sampled else len(tests))
        kept |= {tests[place * len(tests) // most] for place in range(most)}
    config.hook.pytest_deselected(items=[test for test in items if test not in kept])
    items[:] = [test for test in items if test in kept]


@pytest.fixture(scope="session")
def url():
    with postgres_server() as address:
        yield address


@pytest.fixture(scope="session")
def connect_port():
    return free_port()


@pytest.fixture(scope="session")
def session(connect_port):
    serving = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": connect_port,
    }
    # Compiling and replanning cost more than running such tiny stages.
    quick = {
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
        "-Dderby.stream.error.file=/dev/null",
    }
    with spark_session("local[2]", **serving, **quick) as spark:
        yield spark


@pytest.fixture
def postgres(url):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        yield OnPostgres(connection)


@pytest.fixture
def spark(session):
    return OnSpark(session)


@pytest.fixture(name="duckdb")
def on_duckdb(con):
    return OnDuckDB(con)


@pytest.fixture
def duck():
    """A second DuckDB, whose answers an engine's are compared with."""
    with one_thread() as connection:
        yield OnDuckDB(connection)


@pytest.fixture
def engine(request):
    """Each engine that --engine names. No scratch table may be left on it."""
    driver = request.getfixturevalue(request.param)
    yield driver
    assert driver.scratch() == []


@pytest.fixture
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def table(postgres):
    return postgres.load(baskets_table(["pq", "pq", "p"]))


@pytest.fixture
def configure(spark):
    """Changes the Spark session's settings until the test ends."""
    before = spark.db.conf.getAll

    def change(settings):
        for name, value in settings.items():
            changed.add(f"spark.sql.{name}")
            spark.db.conf.set(f"spark.sql.{name}", value)

    changed = set()
    yield change
    for name in changed:
        spark.db.conf.set(name, before[name]) if name in before else spark.db.conf.unset(name)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Publishes a table under its own name with the code of 4fea0f7, on the test's own connection."""
    code = release_code("4fea0f7", tmp_path_factory.mktemp("released"))

    def publish(engine, table, options):
        ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("basketsql")}
        try:
            with patch.object(sys, "path", [str(code / "src"), *sys.path]):
                earlier = importlib.import_module("basketsql")
                assert earlier.__file__.startswith(str(code))
                earlier.mine(table, db=engine.db, into=table, **options).close()
        finally:
            for name in [name for name in sys.modules if name.startswith("basketsql")]:
                del sys.modules[name]
            sys.modules.update(ours)

    return publish
