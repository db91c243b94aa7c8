"""The commands. Each mirrors the library function of its name."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

import basketsql
from basketsql import columns
from basketsql.cli.flags import flags_for, settings_from, take
from basketsql.cli.progress import reporting
from basketsql.errors import InputError
from basketsql.options.mining import MineOptions
from basketsql.options.output import JobOptions, OutputOptions

_source = click.argument("source", required=False)
_db = click.option("--db", metavar="FILE", help="The DuckDB file. Left out, the source must be a file.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="basketsql")
def commands() -> None:
    """Association rule mining that runs inside the data warehouse."""


def _run_job(command: str, settings: dict[str, Any], tables: Mapping[str, Sequence[str]]) -> None:
    """Run a command that reads a source. The first of its tables is the one to show."""
    from basketsql.cli import delivery

    output = JobOptions.parse(take(settings, JobOptions))
    if "source" not in settings:
        raise InputError("name a SOURCE: a table, a SELECT or a file")
    delivery.check(output, tables, settings)
    with reporting(log_sql=output.log_sql):
        result = getattr(basketsql, command)(**settings)
    with result:
        delivery.deliver(result, next(iter(tables)), output)


@commands.command()
@_source
@_db
@flags_for(MineOptions, JobOptions)
def mine(**flags: Any) -> None:
    """Find frequent itemsets and association rules.

    SOURCE is a table or view, a SELECT, or a file or glob.
    """
    settings = settings_from(flags)
    if settings.get("rules") is False:
        settings.setdefault("show", "itemsets")
    tables = {"rules": columns.RULES, "itemsets": columns.ITEMSETS, "items": columns.ITEMS}
    _run_job("mine", settings, tables)


@commands.command()
@click.option("--db", metavar="FILE", help="Keep the warehouse, and its rules, in this new DuckDB file.")
def demo(db: str | None) -> None:
    """Build a small grocer's warehouse, and mine it."""
    from basketsql.cli import delivery

    with reporting(log_sql=False):
        result = basketsql.demo(db)
    with result:
        delivery.deliver(result, "rules", OutputOptions())
    if db is None:
        click.echo("To keep this warehouse and try your own runs: basketsql demo --db shop.duckdb")
