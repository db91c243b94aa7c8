"""Writing the report's file."""

import sys

import pytest

import basketsql
from basketsql import InputError
from tests.helpers import cli


def test_report_keeps_other_files_safe(shop, tmp_path):
    (tmp_path / "mart.affinity.html").write_text("mine")
    assert "holds something" in cli("report", "mart.affinity", "--db", shop, cwd=tmp_path).stderr
    assert (
        "would overwrite the database"
        in cli("report", "mart.affinity", "--db", shop, "--output", shop).stderr
    )


def test_report_names_its_missing_extra(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(InputError, match=r"basketsql\[report\]"):
        basketsql.report("mart.affinity", db=shop)
