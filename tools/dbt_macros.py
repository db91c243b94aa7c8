"""Writes the dbt package's macros. Each is the statement of `sql` in all its forms, merged step by step."""

from difflib import SequenceMatcher
from fractions import Fraction
from itertools import groupby, product
from pathlib import Path

import basketsql
from basketsql.commands.install.macros import OF_FINDINGS

FOLDER = Path(__file__).parent.parent / "warehouse/dbt/macros"
_NOTICE = "{#- `make generated` writes this from sql/. Do not edit it. docs/sql.md has the arguments. -#}\n"
_COLUMNS = ("source", "basket", "item", "label", "segment", "customer")
# Numbers that a statement has only where it was given them.
_STAND_INS = {"min_count": 900001, "min_support": 900007, "min_confidence": 900011, "max_basket_size": 900019}
_EITHER = (False, True)
_SHARED = {"engine": ("duckdb", "postgres"), "segment": _EITHER}
_LONGEST = 4

_PAIR_FINDINGS = """
{%% macro pair_findings(
    source, basket, item, min_count=%(min_count)s, label=none, segment=none, customer=none,
    max_basket_size=%(max_basket_size)s
) %%}
{%%- set min_count = basketsql.whole("min_count", min_count) %%}
{%%- set customer = basketsql.column("customer", customer) %%}
"""
_ASSOCIATION_RULES = """
{%% macro association_rules(
    source, basket, item, min_support=none, min_confidence=0.1, min_count=none, max_length=3, label=none,
    segment=none, max_basket_size=%(max_basket_size)s
) %%}
{%%- set is_counted = min_count is not none %%}
{%%- set fewest = 2 if segment or min_support is none else 1 %%}
{%%- set min_count = basketsql.whole("min_count", min_count) if is_counted else fewest %%}
{%%- set usual = 0 if is_counted else basketsql.billionths("min_support", "1%%") %%}
{%%- set min_support = usual if min_support is none else basketsql.billionths("min_support", min_support) %%}
{%%- set min_confidence = basketsql.billionths("min_confidence", min_confidence, true) %%}
{%%- set max_length = basketsql.whole("max_length", max_length, 2, %(longest)s) %%}
"""
_CHECKS = """\
{%- set max_basket_size = basketsql.whole("max_basket_size", max_basket_size) %}
{%- set basket, item = basketsql.key(basket), basketsql.column("item", item) %}
{%- set segment = basketsql.column("segment", segment) %}
{%- set label = basketsql.column("label", label) or "CAST(NULL AS TEXT)" %}
{%- set engine = basketsql.engine() %}
"""


def _statement(engine, segment, customer=False, max_length=None):
    """With no max_length, it gives findings."""
    options = {name: _STAND_INS[name] for name in ("min_count", "max_basket_size")}
    options |= {
        "basket": "basketsql_basket",
        "item": "basketsql_item",
        "label": "basketsql_label",
        "max_length": max_length or 2,
    }
    options |= {"by": "basketsql_segment AS segment"} if segment else {}
    options |= {"customer": "basketsql_customer"} if customer else {}
    shares = {name: Fraction(_STAND_INS[name], 10**9) for name in ("min_support", "min_confidence")}
    options |= shares if max_length else {"show": "findings"}
    text = basketsql.sql("basketsql_source", dialect=engine, **options)
    assert not any(opening in text for opening in ("{{", "{%", "{#"))
    text = text.replace("basketsql_segment)", '"basketsql_segment")')
    for name in _COLUMNS:
        text = text.replace(
            f'"basketsql_{name}"', "{{ source }}" if name == "source" else f"({{{{ {name} }}}})"
        )
    for name, number in _STAND_INS.items():
        text = text.replace(str(number), f"{{{{ {name} }}}}")
    return text.strip().split("\n\n")


def _merged(statements):
    """Every step in order, with the forms that have it."""
    merged = []
    for form, steps in statements.items():
        old, merged = merged, []
        matcher = SequenceMatcher(None, [step for step, _ in old], steps, autojunk=False)
        for change, start, end, first, last in matcher.get_opcodes():
            if change == "equal":
                merged += [(step, forms | {form}) for step, forms in old[start:end]]
            else:
                merged += old[start:end] + [(step, {form}) for step in steps[first:last]]
    return merged


def _condition(forms, choices):
    """Jinja that is true for just these forms. It is empty if they are all."""
    taken = {name: sorted({form[place] for form in forms}) for place, name in enumerate(choices)}
    varied = next((name for name, values in taken.items() if len(values) > 1), None)
    if set(product(*taken.values())) != forms:
        place = list(choices).index(varied)
        parts = ({form for form in forms if form[place] == value} for value in taken[varied])
        return " or ".join(_condition(part, choices) for part in parts)
    return " and ".join(
        f"{'not ' * (not values[0])}{name}" if choices[name] is _EITHER else f"{name} in {values}"
        for name, values in taken.items()
        if len(values) < len(choices[name])
    )


def _macro(opening, **choices):
    choices = _SHARED | choices
    statements = {
        form: _statement(**dict(zip(choices, form, strict=True))) for form in product(*choices.values())
    }
    text = _NOTICE + opening.lstrip() % {**OF_FINDINGS, "longest": _LONGEST} + _CHECKS
    for forms, run in groupby(_merged(statements), key=lambda each: each[1]):
        steps, condition = "".join(f"{step}\n" for step, _ in run), _condition(forms, choices)
        text += f"{{%- if {condition} %}}\n{steps}{{%- endif %}}\n" if condition else steps
    return text + "{% endmacro %}\n"


def files():
    return {
        FOLDER / "pair_findings.sql": _macro(_PAIR_FINDINGS, customer=_EITHER),
        FOLDER / "association_rules.sql": _macro(_ASSOCIATION_RULES, max_length=range(2, _LONGEST + 1)),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text)
