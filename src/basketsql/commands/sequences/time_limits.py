"""min_gap, max_gap and max_span, checked against the time column."""

import re
from dataclasses import dataclass
from decimal import Decimal

from basketsql.commands.sequences import SequenceOptions
from basketsql.engines import local_workspace
from basketsql.errors import InputError
from basketsql.workspace import Column, Sql, Workspace

_NUMBER = r"\d+(\.\d+)?([eE][-+]?\d{1,3})?"


@dataclass(frozen=True)
class TimeLimit:
    """What sequences/moments.sql needs to add a limit to a time."""

    amount: Sql
    # The DECIMAL that numbers are added as.
    type: Sql = Sql("")  # noqa: RUF009
    is_zero: bool = False
    # For FLOAT and DOUBLE: the unit is 10 ^ power, and times outside these bounds do not fit the type.
    power: int = 0
    smallest: str = ""
    largest: str = ""


def _decimal_type(places: int) -> Sql:
    """One digit is left for the sum, which Spark would otherwise round."""
    return Sql("DECIMAL(37, {})").fill(places)


def _of_number(workspace: Workspace, name: str, amount: Decimal, time: Column) -> TimeLimit:
    if not amount:
        return TimeLimit(Sql(0), is_zero=True)
    places = max(0, -int(amount.normalize().as_tuple().exponent))
    power = amount.adjusted()
    if time.kind == "float":
        # Rounding keeps a computed 0.1 + 0.2 within a limit of 0.3.
        places = min(17, max(12, places + 6) + power)
        type = _decimal_type(places)
        units = Sql("CAST({} AS {})").fill(workspace.dialect.literal(f"{amount.scaleb(-power):f}"), type)
        largest = f"1e{power + 19}" if power < 290 else "1.7976931348623157e308"
        return TimeLimit(units, type, power=power, smallest=f"1e{power - places - 1}", largest=largest)
    own = re.search(r",\s*(\d+)\)", time.type)
    places = max(places, int(own[1]) if own else 0)
    if max(power, 0) + places > 35:
        raise InputError(f"{name} has too many digits for a time that is {time.type}")
    type = _decimal_type(places)
    return TimeLimit(Sql("CAST({} AS {})").fill(workspace.dialect.literal(f"{amount:f}"), type), type)


def _with_unit(name: str, text: str, time: Column) -> str:
    if not re.fullmatch(_NUMBER, text):
        return text
    if time.kind != "date":
        raise InputError(f"{name} needs a unit, as time is {time.type}: write '{text} days'")
    return f"{text} days"


def _of_interval(workspace: Workspace, local: Workspace, name: str, text: str) -> TimeLimit:
    for parts in local.rows("sequences/probes.parts_of_interval", text=text):
        return TimeLimit(workspace.render("sequences/moments.interval", parts=parts))
    raise InputError(f"{name} must be an interval such as '30 days', under 200,000 years, not {text!r}")


def _number(name: str, text: str, time: Column) -> Decimal:
    if not re.fullmatch(_NUMBER, text) or Decimal(text).adjusted() > 308:
        raise InputError(f"{name} must be a plain number, as time is {time.type}, not {text!r}")
    return Decimal(text)


def time_limits(workspace: Workspace, options: SequenceOptions, time: Column) -> dict[Sql, TimeLimit]:
    """The limits that were given, by name."""
    given = {
        Sql(name): text
        for name in ("min_gap", "max_gap", "max_span")
        if (text := getattr(options, name)) is not None
    }
    least = Sql("min_gap")
    upper = sorted(given.keys() - {least}) if least in given else []
    if time.is_number or not given:
        numbers = {name: _number(name, text, time) for name, text in given.items()}
        limits = {name: _of_number(workspace, name, number, time) for name, number in numbers.items()}
        too_low = [name for name in upper if numbers[name] < numbers[least]]
    else:
        texts = {name: _with_unit(name, text, time) for name, text in given.items()}
        with local_workspace() as local:
            limits = {name: _of_interval(workspace, local, name, text) for name, text in texts.items()}
            too_low = [
                name
                for name in upper
                if not local.row("sequences/probes.gaps_meet", least=texts[least], most=texts[name])[
                    "is_possible"
                ]
            ]
    if too_low:
        raise InputError(f"min_gap is more than {too_low[0]}, so nothing could follow anything")
    return limits
