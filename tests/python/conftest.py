import pytest

SALES = """
CREATE TABLE t AS SELECT *, basket % 2 AS shop, basket % 3 AS who, upper(item) AS label, if(item < 'c', 'early', 'late') AS kind
FROM (SELECT basket, unnest(string_split(['abc', 'ab', 'abcd', 'ac', 'bd', 'cd', 'abd'][basket % 7 + 1], '')) AS item FROM range(30) AS r(basket))
"""


@pytest.fixture
def sales(con):
    """A connection with the table t."""
    con.execute(SALES)
    return con
