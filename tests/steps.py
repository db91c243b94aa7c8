"""Runs one step of sql/ by itself, where whole baskets would be a long way round to its input."""

import pyarrow

from basketsql.workspace.dialects import DUCKDB
from basketsql.workspace.steps import Table
from basketsql.workspace.templates import Renderer
from tests.helpers import records


def run_step(con, step, **parameters):
    """The step's rows. A parameter that is a list of dicts becomes a table."""
    for name, rows in parameters.items():
        if isinstance(rows, list) and rows and isinstance(rows[0], dict):
            con.register(f"given_{name}", pyarrow.Table.from_pylist(rows))
            parameters[name] = Table(f"given_{name}")
            parameters[name].rows = len(rows)
    return records(con.sql(Renderer(DUCKDB).render(step, **parameters)))


def table(columns, *rows):
    return [dict(zip(columns.split(), row, strict=True)) for row in rows]
