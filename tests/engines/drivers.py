"""What a test needs to do on each engine, besides calling basketsql."""

import itertools

from tests.helpers import scratch_tables

_POSTGRES_TYPES = {
    "int64": "BIGINT",
    "string": "TEXT",
    "bool": "BOOLEAN",
    "double": "FLOAT8",
    "timestamp[us]": "TIMESTAMP",
    "list<item: string>": "TEXT[]",
}
_numbers = itertools.count()


class OnDuckDB:
    dialect = "duckdb"
    # See the mark `needs`.
    has = ("row order",)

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
        return scratch_tables(self.db)


class OnPostgres(OnDuckDB):
    dialect = "postgres"
    has = ()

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
    has = ()

    def store(self, name, table):
        self.db.createDataFrame(table).write.saveAsTable(name)

    def run(self, statement):
        return [tuple(row) for row in self.db.sql(statement).collect()]

    def scratch(self):
        return self.run("SHOW VIEWS LIKE 'basketsql*'") + list(self.db.sparkContext._jsc.getPersistentRDDs())


DRIVERS = {each.dialect: each for each in (OnDuckDB, OnPostgres, OnSpark)}
