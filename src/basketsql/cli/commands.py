"""The commands. Each mirrors the library function of its name."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

import basketsql
from basketsql.cli.flags import DeclaredCommand, job_file, settings_from, take
from basketsql.cli.progress import reporting
from basketsql.errors import InputError
from basketsql.options.actions import BasketsOptions, RelatedOptions
from basketsql.options.classes import ClassifyOptions, PredictOptions
from basketsql.options.customers import RecommendOptions, SequenceOptions
from basketsql.options.mining import MEASURES, CompareOptions, MineOptions
from basketsql.options.output import JobOptions, OutputOptions, split_direction
from basketsql.options.reading import ShowOptions, SqlOptions, SuggestOptions
from basketsql.options.values import several
from basketsql.results.text import inert

_source = click.argument("source", required=False)
_name = click.argument("name")
_db = click.option("--db", metavar="FILE|URL", help="A DuckDB file, or a postgresql:// or sc:// URL.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="basketsql")
def commands() -> None:
    """Association rule mining that runs inside the data warehouse."""


def _run_job(command: str, settings: dict[str, Any], options: Mapping[str, Any] | None = None) -> None:
    """Run a command that reads a source. `options` say which of the optional columns it will have."""
    from basketsql.cli import delivery

    output = JobOptions.parse(take(settings, JobOptions))
    if "source" not in settings:
        raise InputError("name a SOURCE: a table, a SELECT or a file")
    delivery.check_names(command, output, settings, options)
    delivery.check_files(output, settings)
    with reporting(log_sql=output.log_sql):
        result = getattr(basketsql, command)(**settings)
    with result:
        delivery.deliver_result(result, output)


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
    _run_job("mine", settings, options.as_json())


@commands.command(cls=DeclaredCommand, options=[CompareOptions, JobOptions])
@_source
@_db
def compare(**flags: Any) -> None:
    """Show what changed between two sets of baskets."""
    _run_job("compare", settings_from(flags))


@commands.command(cls=DeclaredCommand, options=[SequenceOptions, JobOptions])
@_source
@_db
def sequences(**flags: Any) -> None:
    """Find what customers buy on later visits."""
    _run_job("sequences", settings_from(flags))


@commands.command(cls=DeclaredCommand, options=[RecommendOptions, JobOptions])
@_source
@_db
def recommend(**flags: Any) -> None:
    """Give each customer a list of products never bought."""
    _run_job("recommend", settings_from(flags))


@commands.command(cls=DeclaredCommand, options=[RelatedOptions, JobOptions])
@_source
@_db
def related(**flags: Any) -> None:
    """Give every item a list of what is bought with it, and in its place."""
    settings = settings_from(flags)
    _run_job("related", settings, RelatedOptions.parse(take(dict(settings), RelatedOptions)).as_json())


@commands.command(cls=DeclaredCommand, options=[BasketsOptions, JobOptions])
@_source
@_db
def baskets(**flags: Any) -> None:
    """List the baskets that hold some items and lack others, and their customers.

    --config may name a job file of mine. Only what it says about the source is then used.
    """
    job = job_file(flags, also_known=MineOptions.declarations())
    if not job.keys() & {"holding", "lacking"}:
        # That job's own tables and files must stay as they are.
        reads = {"source", "db", *BasketsOptions.declarations()} - {"into"}
        job = {name: value for name, value in job.items() if name in reads}
    _run_job("baskets", settings_from(flags, job))


@commands.command(cls=DeclaredCommand, options=[ClassifyOptions, JobOptions])
@_source
@_db
def classify(**flags: Any) -> None:
    """Learn a list of rules that predicts a class."""
    _run_job("classify", settings_from(flags))


@commands.command(cls=DeclaredCommand, options=[PredictOptions, OutputOptions])
@_name
@_db
@click.option("--source", metavar="SOURCE", required=True, help="The table, SELECT or file to predict for.")
def predict(**flags: Any) -> None:
    """Predict the class of new rows, with a published classifier."""
    from basketsql.api.classifying import predictions
    from basketsql.cli import delivery
    from basketsql.results.screen import View
    from basketsql.storage.published import opened

    settings = settings_from(flags)
    output = OutputOptions.parse(take(settings, OutputOptions))
    output.refuse(("show",), "with predict")
    options = PredictOptions.parse(take(settings, PredictOptions))
    delivery.check_files(output, settings)
    with reporting(log_sql=output.log_sql), opened(flags["name"], flags["db"], options) as published:
        delivery.deliver(View(predictions(published, flags["source"], options), "predictions"), output)


@commands.command(cls=DeclaredCommand, options=[ShowOptions, OutputOptions])
@_name
@_db
def show(**flags: Any) -> None:
    """Print a published result, or what goes with one item."""
    from basketsql.api import showing
    from basketsql.cli import delivery
    from basketsql.results import leading
    from basketsql.results.leads import history
    from basketsql.results.screen import View
    from basketsql.storage.published import opened

    settings = settings_from(flags)
    output = OutputOptions.parse(take(settings, OutputOptions))
    item = ShowOptions.parse(take(settings, ShowOptions)).item
    delivery.check_files(output, settings)
    with reporting(log_sql=output.log_sql, spinner=False), opened(flags["name"], flags["db"]) as published:
        listing = showing.shown(published, item, output.show)
        if item is not None:
            is_free = output.leaves_the_choice and listing.suffix == "pairs"
            what = {
                "alternatives": "alternatives to",
                "related_items": "items named",
                "history": "rows of findings with",
            }.get(listing.suffix, "items that go with")
            ordered = leading.standing_out(listing) if is_free else listing
            view = View(ordered, f"{what} {item}", hidden=showing.repeating(listing))
        elif output.leaves_the_choice:
            view = leading.lead(published)
        elif listing.suffix == "history" and replace(output, show=None).leaves_the_choice:
            view = history.view(published)
        else:
            key = {"itemsets": "items", "sequences": "sequence_items"}.get(listing.suffix, "")
            items = published.listing(key) if published.has(key) else None
            view = View(listing, output.show or listing.suffix, items)
        delivery.deliver(view, output)


@commands.command(cls=DeclaredCommand, options=[SuggestOptions, OutputOptions])
@_name
@_db
@click.option("--carts", metavar="SOURCE", help="Complete every cart in this table, SELECT or file.")
def suggest(**flags: Any) -> None:
    """Complete a cart, from published rules or related items."""
    from basketsql.api.suggesting import suggestions
    from basketsql.cli import delivery
    from basketsql.results.screen import View
    from basketsql.storage.published import opened

    settings = settings_from(flags)
    output = OutputOptions.parse(take(settings, OutputOptions))
    output.refuse(("show",), "with suggest")
    options = SuggestOptions.parse(take(settings, SuggestOptions))
    delivery.check_files(output, settings)
    with (
        reporting(log_sql=output.log_sql, spinner=False),
        opened(flags["name"], flags["db"], options) as published,
    ):
        listing = suggestions(published, flags["carts"], options)
        has_labels = published.workspace.row("published/probes.has_labels", items=published.items)["labelled"]
        delivery.deliver(View(listing, "suggestions", hidden=set() if has_labels else {"label"}), output)


@commands.command(cls=DeclaredCommand)
@_name
@_db
@click.option("--output", metavar="FILE", help="The page to write.  [default: NAME.html]")
def report(name: str, db: str | None, output: str | None) -> None:
    """Write one offline HTML page for a published result."""
    click.echo(inert(f"wrote {basketsql.report(name, db=db, output=output)}"))


@commands.command(cls=DeclaredCommand, options=[SqlOptions])
@click.argument("source")
@click.option("--db", metavar="FILE|URL", help="Check names against this database.")
def sql(**flags: Any) -> None:
    """Print a run of mine as one standalone SELECT."""
    statement = basketsql.sql(**settings_from(flags))
    sys.stdout.write(inert(statement, keep="\n") if sys.stdout.isatty() else statement)


@commands.command(cls=DeclaredCommand)
@_db
def install(db: str | None) -> None:
    """Store the mining macros in a DuckDB file."""
    click.echo(f"installed {' and '.join(basketsql.install(db))}")


@commands.command(cls=DeclaredCommand)
@click.option("--db", metavar="FILE", help="Keep the warehouse, and its rules, in this new DuckDB file.")
def demo(db: str | None) -> None:
    """Build a small grocer's warehouse, and mine it."""
    from basketsql.cli import delivery

    with reporting(log_sql=False):
        result = basketsql.demo(db)
    with result:
        delivery.deliver_result(result, JobOptions())
    if db is None:
        click.echo("To keep this warehouse and try your own runs: basketsql demo --db shop.duckdb")
