"""Makes a command's flags, and its help, from its declaration."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

import click

from basketsql.declarations import Command, Declaration
from basketsql.errors import InputError

_USUAL = ("item", "label", "where", "into", "basket", "show", "order_by", "limit", "output", "config")


def _flag(name: str, declared: Declaration) -> click.Option:
    spelt = name.replace("_", "-")
    if declared.shape == "flag":
        return click.Option([f"--{spelt}/--no-{spelt}", name], default=None, help=declared.help)
    default = declared.default
    notes = ["repeatable"] if declared.shape != "one" else []
    if default not in (None, ()):
        notes.append(f"default: {float(default) if isinstance(default, Fraction) else default}")
    help = declared.help + "".join(f"  [{note}]" for note in notes)
    return click.Option(
        [f"--{spelt}", name], metavar=declared.metavar, multiple=declared.shape != "one", help=help
    )


def _help_all(context: click.Context, _: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        context.meta["shows_all"] = True
        click.echo(context.get_help())
        context.exit()


class DeclaredCommand(click.Command):
    """Its flags come from option classes, and its help has a section for each."""

    def __init__(self, declared: Command, callback: Callable[..., None]) -> None:
        self._declared = declared
        groups = (declared.options, declared.output)
        self.sections = {heading: names for each in groups for heading, names in each.sections().items()}
        # A job file may name the source.
        params: list[click.Parameter] = (
            [click.Argument([declared.argument], required=not declared.tables)] if declared.argument else []
        )
        params += [
            click.Option([f"--{name}"], metavar=value, help=help)
            for name, (value, help) in declared.flags.items()
        ]
        params += [_flag(*option) for each in groups for option in each.declarations().items()]
        params.append(
            click.Option(
                ["--help-all"],
                is_flag=True,
                is_eager=True,
                expose_value=False,
                callback=_help_all,
                help="Show every option and exit.",
            )
        )
        source = "\n\nSOURCE is a table or view, a SELECT, or a file, folder or glob." * bool(declared.tables)
        example = f"\b\nExample:\n  basketsql {declared.name} {declared.example}"
        super().__init__(
            declared.name, callback=callback, params=params, help=f"{declared.about}{source}\n\n{example}"
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would silently keep the last of a flag's values."""
        for flag, times in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
            if times > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                advice = "; for items in several columns, use --layout columns" * (flag.name == "item")
                raise InputError(f"{flag.opts[0]} takes one value, but is given {times} times{advice}")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = self.get_params(ctx)[bool(self._declared.argument) :]
        records = {each.name: record for each in flags if (record := each.get_help_record(ctx))}
        shown = records if ctx.meta.get("shows_all") else (*_USUAL, *self._declared.common.split())
        sections = {"Options": [*map(records.pop, self._declared.flags), *list(records.values())[-2:]]}
        for heading, names in self.sections.items():
            sections[heading] = [records[name] for name in names if name in shown]
        for heading in filter(sections.get, sections):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=24)
