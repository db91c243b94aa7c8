from unittest.mock import patch

import duckdb
import pytest

from basketsql.core import strategy
from tests.cases import EXAMPLES, seeded
from tests.commands.related.checks import check_baskets, check_related, check_suggestions
from tests.helpers import awkward_connection, scratch_tables


@pytest.mark.parametrize("check", [check_related, check_baskets, check_suggestions])
@seeded(EXAMPLES // 2)
def test_the_answer_is_that_of_the_definition(check, seed):
    with (
        (awkward_connection if seed % 3 == 0 else duckdb.connect)() as con,
        patch.object(strategy, "CARTS_IN_SLICE", 1000 if seed % 2 else 25),
    ):
        check(seed, con, lambda table: con.from_arrow(table).to_table("t") or "t")
        assert scratch_tables(con) == []
