"""The demo warehouse."""

from tests.helpers import cli


def test_it_never_overwrites_a_file(tmp_path):
    (tmp_path / "mine.duckdb").write_text("mine")
    assert cli("demo", "--db", tmp_path / "mine.duckdb").returncode == 2
    assert "sushi rice" in cli("demo", cwd=tmp_path).stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
