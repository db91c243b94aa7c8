import importlib
import itertools
import sys
from unittest.mock import patch

import duckdb
import psycopg
import pyarrow
import pytest

from tests.engines.servers import free_port, postgres_server, spark_session
from tests.helpers import release_code

_POSTGRES_TYPES = {
    "int64": "BIGINT",
    "string": "TEXT",
    "bool": "BOOLEAN",
    "double": "FLOAT8",
    "list<item: string>": "TEXT[]",
}
_numbers = itertools.count()


class OnDuckDB:
    dialect = "duckdb"

    def __init__(self, db):
        self.db = db

    def load(self, table):
        """Store an Arrow table, and return its name."""
        name = f"t{next(_numbers)}"
        self.store(name, table)
        return name

    def store(self, name, table):
        self.db.from_arrow(table).to_table(name)

    def run(self, statement):
        return self.db.execute(statement).fetchall()

    def scratch(self):
        return self.run("SELECT table_name FROM duckdb_tables() WHERE temporary")


class OnPostgres(OnDuckDB):
    dialect = "postgres"

    def store(self, name, table):
        columns = ", ".join(f'"{field.name}" {_POSTGRES_TYPES[str(field.type)]}' for field in table.schema)
        self.db.execute(f"CREATE TABLE {name} ({columns})")
        with self.db.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in table.to_pylist():
                copy.write_row(list(row.values()))

    def run(self, statement):
        cursor = self.db.execute(statement)
        return cursor.fetchall() if cursor.description else []

    def scratch(self):
        return self.run("SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()")


class OnSpark(OnDuckDB):
    dialect = "spark"

    def store(self, name, table):
        self.db.createDataFrame(table).write.saveAsTable(name)

    def run(self, statement):
        return [tuple(row) for row in self.db.sql(statement).collect()]

    def scratch(self):
        return self.run("SHOW VIEWS LIKE 'basketsql*'") + list(self.db.sparkContext._jsc.getPersistentRDDs())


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
    with psycopg.connect(url, autocommit=True) as connection:
        yield OnPostgres(connection)


@pytest.fixture
def spark(session):
    return OnSpark(session)


@pytest.fixture
def duck():
    with duckdb.connect() as connection:
        yield OnDuckDB(connection)


@pytest.fixture(params=["duck", "postgres", "spark"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["postgres", "spark"])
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


def baskets_table(baskets):
    return pyarrow.Table.from_pylist(
        [{"basket": n, "item": item} for n, basket in enumerate(baskets) for item in basket]
    )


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
