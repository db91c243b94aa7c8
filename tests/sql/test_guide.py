"""What sql/README.md and the steps' headers say is true of the real tables."""

import re
from collections import defaultdict
from unittest.mock import patch

import pytest

from basketsql.commands import every_command
from basketsql.declarations.measures import MEASURES
from basketsql.workspace.steps import Table, Workspace
from tests.sql.tour import tour
from tools import sql_guide

TABLES = {kind.mark: kind for command in every_command() for kind in command.tables}
TEMPLATES = {
    "/".join(path.with_suffix("").parts[-2:]): path.read_text() for path in sql_guide.SQL.rglob("*.sql")
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """For each step: the columns that it made, and the tables that it was handed."""
    made, handed = defaultdict(set), defaultdict(set)
    real_table, real_render = Workspace.table, Workspace.render

    def table(self, step, /, **parameters):
        stored = real_table(self, step, **parameters)
        made[step] |= {column.name for column in self.columns(stored)} - {"shop"}
        return stored

    def render(self, step, /, **parameters):
        handed[step] |= {name for name, value in parameters.items() if isinstance(value, Table)}
        return real_render(self, step, **parameters)

    with pytest.MonkeyPatch.context() as changes, patch.object(Workspace, "table", table):
        changes.chdir(tmp_path_factory.mktemp("tour"))
        changes.setattr(Workspace, "render", render)
        tour()
    return made, handed


@pytest.mark.slow
def test_the_stated_columns_are_the_real_ones_and_each_table_that_is_handed_over_is_read(seen):
    made, handed = seen
    stated = sql_guide.steps()
    assert made.keys() ^ stated.keys() == {"apriori/7_rules"}
    for step, columns in made.items():
        makes = stated[step].makes
        if result := re.fullmatch(r"the result table `(\w+)`", makes):
            assert columns == set(TABLES[result[1]].names()), step
        elif makes.startswith("the "):
            assert set(re.findall(r"\w+", makes.partition(" with ")[2])) <= columns, step
        else:
            assert {re.sub(r"(?<=[_w])\d+$", "n", name) for name in columns} == set(makes.split(", ")), step
    for step, names in handed.items():
        text = TEMPLATES[step.partition(".")[0]]
        read = set(re.findall(r"\w+", " ".join(re.findall(r"\{[{%].*?[%}]\}", text))))
        assert names <= read, step


def test_the_guide_is_current():
    assert sql_guide.GUIDE.read_text() == sql_guide.guide(), "run make generated"


def test_templates_have_short_lines_and_no_sql_in_filled_strings():
    assert [name for name, text in TEMPLATES.items() if re.search(r".{121}|\.(fill|format)\(", text)] == []


def test_each_measure_has_one_formula():
    formulas = re.findall(r"macro ([a-z]\w*)\(", TEMPLATES["results/measures"])
    assert sorted(formulas) == sorted([*MEASURES, "lift", "lift_low", "confidence_low"])
