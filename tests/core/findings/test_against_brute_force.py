import random

import pyarrow
import pytest

from tests.cases import SCHEMA, VARIANTS, forced, random_options
from tests.core.findings.oracle import assert_figures_agree, assert_findings_agree, rows_with_patterns
from tests.helpers import awkward_connection, mine_t, scratch_tables


def load(con, rng):
    rows = rows_with_patterns(rng)
    con.from_arrow(pyarrow.Table.from_pylist(rows, SCHEMA)).to_table("t")
    return rows


@pytest.mark.parametrize("seed", range(8))
def test_the_findings_their_order_and_their_p_values(con, seed):
    rng = random.Random(seed)
    rows = load(con, rng)
    options = {"min_count": 12, "max_length": 4, "min_confidence": rng.choice([0, 0.75]), "by": "shop"}
    options["by"] = options["by"] if seed % 3 == 0 else None
    with forced(rng), mine_t(con, **options, measures="adjusted_lift") as result:
        assert assert_findings_agree(result, rows, options)
        with mine_t(con, **options) as without_the_measure:
            assert without_the_measure.findings.fetchall() == result.findings.fetchall()
            assert without_the_measure.themes.fetchall() == result.themes.fetchall()
    assert scratch_tables(con) == []


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name not in ("plain", "no rules")])
def test_expected_under_each_variant(con, variant):
    rng = random.Random(variant)
    rows = load(con, rng)
    options = random_options(rng, [row for row in rows if "rare" not in (row["item"] or "")], [variant])
    options |= {"min_support": None, "min_count": 25, "min_confidence": 0.25, "max_length": 3}
    with forced(rng), mine_t(con, **options, measures="adjusted_lift") as result:
        assert result.summary["rules"]
        assert_figures_agree(result, rows, options)


@pytest.mark.parametrize("locked", [False, True])
def test_a_connections_settings_change_nothing(con, locked):
    options = {"min_count": 12, "max_length": 3, "by": "shop", "customer": "basket", "taxonomy": "aisle"}
    with awkward_connection(locked=locked) as awkward:
        tables = []
        for each in (con, awkward):
            load(each, random.Random(1))
            with mine_t(each, **options) as result:
                tables.append((result.findings.fetchall(), result.themes.fetchall()))
    assert tables[0] == tables[1] != ([], [])
