"""Builds the demo warehouse from the scripts in warehouse/."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from basketsql.commands import mine
from basketsql.commands.mine.run import work
from basketsql.declarations import OutputOptions
from basketsql.engines import connected
from basketsql.errors import InputError
from basketsql.runs import Result, Run
from basketsql.screens import View, lead
from basketsql.workspace import ROOT, Sql, log

_OPTIONS: dict[str, Any] = {
    "basket": "order_id",
    "item": "product",
    "min_support": "0.2%",
    "min_confidence": 0.3,
}


def demo(db: str | os.PathLike[str] | None = None) -> Result:
    """Build a small grocer's warehouse, and mine its sales.

    db: A new DuckDB file to keep it in, with the rules published as mart.affinity. Left out, nothing is kept.
    """
    if db is not None and (not isinstance(db, str | os.PathLike) or "://" in str(db)):
        raise InputError("demo works only on DuckDB: db must name a new file")
    if db is not None and os.path.lexists(Path(db).expanduser()):
        raise InputError(f"{db} exists, and the demo never overwrites a file; choose a new name")
    options = mine.MineOptions.parse({**_OPTIONS, "into": None if db is None else "mart.affinity"})
    with connected(db, options, write=db is not None, create=True) as workspace:
        engine = workspace.local("demo")
        for script in ("schema", "generate"):
            engine.run_script(Sql((ROOT / "warehouse" / f"{script}.sql").read_text(encoding="utf-8")))
        log.info("built the demo warehouse")
        return work(Run(mine.COMMAND, workspace, "sales", db, options))


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[View]:
    with demo(**settings) as result, result.reading() as reader:
        view = lead(reader)
        keep = "To keep this warehouse and try your own runs: basketsql demo --db shop.duckdb"
        yield view if settings else replace(view, notes=[*view.notes, keep])
