"""The commands. Each mirrors the library function of its name."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

import basketsql
from basketsql import columns
from basketsql.cli.flags import DeclaredCommand, settings_from, take
from basketsql.cli.progress import reporting
from basketsql.errors import InputError
from basketsql.options.mining import MEASURES, CompareOptions, MineOptions
from basketsql.options.output import JobOptions, OutputOptions, split_direction
from basketsql.options.values import several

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


@commands.command(cls=DeclaredCommand, options=[MineOptions, JobOptions])
@_source
@_db
def mine(**flags: Any) -> None:
    """Find frequent itemsets and association rules.

    SOURCE is a table or view, a SELECT, or a file or glob.
    """
    settings = settings_from(flags)
    # Sorting by a measure is asking for it.
    measure = split_direction(str(settings.get("order_by")))[0].lower()
    if measure in MEASURES:
        settings["measures"] = [*several(settings.get("measures", ())), measure]
    options = MineOptions.parse(take(dict(settings), MineOptions))
    if not options.rules:
        settings.setdefault("show", "itemsets")
    tables = {"rules": columns.rules(options), "itemsets": columns.itemsets(options), "items": columns.ITEMS}
    _run_job("mine", settings, tables)


@commands.command(cls=DeclaredCommand, options=[CompareOptions, JobOptions])
@_source
@_db
def compare(**flags: Any) -> None:
    """Show how rules moved between two sets of baskets."""
    _run_job("compare", settings_from(flags), {"changes": columns.CHANGES})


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
