"""Writes the types that editors and mypy see, from the declarations of the options and the result tables.

Run it as `python -m tools.typed_api`.
"""

import inspect
import re
from pathlib import Path

from basketsql.options import values
from basketsql.options.actions import BasketsOptions, RelatedOptions
from basketsql.options.classes import ClassifyOptions, PredictOptions
from basketsql.options.customers import RecommendOptions, SequenceOptions
from basketsql.options.fields import Declaration, Options
from basketsql.options.mining import CompareOptions, MineOptions
from basketsql.options.reading import SqlOptions, SuggestOptions
from basketsql.results.columns import TABLES, tables_of

PACKAGE = Path(__file__).parent.parent / "src" / "basketsql"
OPTIONS = (
    MineOptions,
    CompareOptions,
    SequenceOptions,
    RecommendOptions,
    RelatedOptions,
    BasketsOptions,
    ClassifyOptions,
    PredictOptions,
    SqlOptions,
    SuggestOptions,
)

_NOTICE = """
# Written by `python -m tools.typed_api`. Change the declarations and run it again.
# ruff: noqa: E501, F401, RUF100
# fmt: off
"""
_KEYWORDS = f'''"""The keywords of each function, for editors and type checkers."""
{_NOTICE}
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from basketsql.options import values
'''
_RESULTS = f'''"""The tables of each command's result, for editors and type checkers."""
{_NOTICE}
from basketsql.results.result import Relation, Result
'''


def _accepted(name: str, declared: Declaration) -> str:
    """An option takes whatever its parser says that it takes."""
    if isinstance(declared.parse, values.Choice):
        one = f"Literal{list(declared.parse.allowed)}"
    else:
        annotation = next(iter(inspect.signature(declared.parse).parameters.values())).annotation
        written = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
        if written == "Any" or annotation is inspect.Parameter.empty:
            raise TypeError(f"annotate the parser of {name} with the values that a user may give it")
        one = re.sub(rf"\b({'|'.join(inspect.get_annotations(values))})\b", r"values.\1", written)
    return f"{one} | Iterable[{one}] | None" if declared.shape == "list" else f"{one} | None"


def _member(name: str, type: str, help: str) -> str:
    escaped = help.replace("\\", "\\\\").replace('"', '\\"')
    return f'    {name}: {type}\n    """{escaped}"""\n'


def keywords_class(options: type[Options]) -> str:
    members = (
        _member(name, _accepted(name, declared), declared.help)
        for name, declared in options.declarations().items()
    )
    name = options.__name__.removesuffix("Options")
    return f"\n\nclass {name}Keywords(TypedDict, total=False):\n{''.join(members)}"


def result_class(command: str) -> str:
    members = ""
    for name, suffix in tables_of(command).items():
        table = TABLES[suffix]
        condition = f" It is there only with `{table.needs}`." if table.needs else ""
        members += _member(
            name, "Relation", f"Columns: {', '.join(table.names({})) or 'the keys'}.{condition}"
        )
    return (
        f'\n\nclass {command.capitalize()}Result(Result):\n    """What `{command}` returns."""\n\n{members}'
    )


def modules() -> dict[Path, str]:
    commands = dict.fromkeys(table.command for table in TABLES.values() if table.command)
    return {
        PACKAGE / "options" / "keywords.py": _KEYWORDS + "".join(map(keywords_class, OPTIONS)),
        PACKAGE / "results" / "kinds.py": _RESULTS + "".join(map(result_class, commands)),
    }


if __name__ == "__main__":
    for path, text in modules().items():
        path.write_text(text, encoding="utf-8")
