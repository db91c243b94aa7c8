"""How an option is declared once, for the library, the command line and job files alike."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, Literal, Self, TypeVar, dataclass_transform

from basketsql.declarations import values
from basketsql.errors import InputError, nearest

Shape = Literal["one", "list", "mapping", "flag"]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Declaration:
    parse: Callable[[Any], Any]
    metavar: str
    help: str
    default: Any
    shape: Shape


def option(
    parse: Callable[[Any], Any], metavar: str, help: str, default: Any = None, shape: Shape = "one"
) -> Any:
    default = () if shape == "list" else default
    declaration = Declaration(parse, metavar, help, default, shape)
    return field(default=default, metadata={"declaration": declaration})


def switch(help: str, default: bool = False) -> Any:
    return option(values.flag, "", help, default, "flag")


def column(help: str) -> Any:
    return option(values.text, "COLUMN", help)


def columns(help: str) -> Any:
    return option(values.text, "COLUMN", help, shape="list")


def predicate(help: str) -> Any:
    return option(values.text, "SQL", help)


def items(help: str) -> Any:
    return option(values.item, "ITEM", help, shape="list")


def number(help: str, default: int | None = None, least: int = 1) -> Any:
    return option(values.whole_number(least), "N", help, default)


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class Options:
    """The docstring of a class that declares options is their heading in --help."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        return {each.name: each.metadata["declaration"] for each in fields(cls) if cls.takes(each.name)}

    @classmethod
    def takes(cls, name: str) -> bool:
        """Lets a command leave out options that it inherits."""
        return True

    @classmethod
    def sections(cls) -> dict[str, list[str]]:
        own = {
            each.__doc__ or "": list(filter(cls.takes, inspect.get_annotations(each))) for each in cls.__mro__
        }
        # Where the data is comes first, and the rest as declared.
        headings = sorted(filter(own.get, own), key=lambda heading: not heading.startswith("Source"))
        return {heading: own[heading] for heading in headings}

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        """Validate options as a user gave them. None means that an option was not given."""
        declarations = cls.declarations()
        parsed = {}
        for name, value in given.items():
            if name not in declarations:
                raise InputError(f"there is no option {name!r}{nearest(name, declarations)}")
            if value is None:
                continue
            declared = declarations[name]
            try:
                if declared.shape == "list":
                    parsed[name] = tuple(dict.fromkeys(map(declared.parse, values.several(value))))
                else:
                    parsed[name] = declared.parse(value)
            except ValueError as error:
                raise InputError(f"{name} {error}") from None
        options = cls(**parsed)
        options.check()
        return options

    @classmethod
    def documents(cls, function: Function) -> Function:
        """Decorate a function that takes **options, so that help() lists them."""
        signature = inspect.signature(function)
        own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        lines = [inspect.cleandoc(function.__doc__ or ""), ""]
        for name, declared in cls.declarations().items():
            own.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=declared.default))
            lines.append(f"{name}: {declared.help}")
        function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
        function.__doc__ = "\n".join(lines)
        return function

    def check(self) -> None:
        """Raise InputError for options that cannot combine."""

    def idle(self) -> dict[str, tuple[str, ...]]:
        """The options that have no effect beside the others, by the reason."""
        return {}

    def warnings(self) -> list[str]:
        idle = (
            (reason, self.given(*filter(self.declarations().__contains__, names)))
            for reason, names in self.idle().items()
        )
        return [f"{', '.join(names)}: no effect {reason}" for reason, names in idle if names]

    def given(self, *names: str) -> list[str]:
        """Those of these options that differ from their default."""
        defaults = {each.name: each.default for each in fields(self)}
        return [name for name in names if getattr(self, name) != defaults[name]]

    def refuse(self, names: tuple[str, ...], reason: str) -> None:
        if clashing := self.given(*names):
            raise InputError(f"{clashing[0]} cannot be used {reason}")

    def require(self, *names: str) -> None:
        for name in names:
            if not self.given(name):
                raise InputError(f"{name} is required: {self.declarations()[name].help}")

    def as_json(self) -> dict[str, Any]:
        return {name: _jsonable(getattr(self, name)) for name in self.given(*self.declarations())}


def _jsonable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _jsonable(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Fraction):
        return float(value) if Fraction(repr(float(value))) == value else str(value)
    return value
