"""Each contender goes from a table (basket, item) in DuckDB to a table in DuckDB, as a skilled user would.

Each returns that table as a relation. What it hands to `afterwards` is done once that has been checked.
"""

import warnings

import basketsql


def stored(con, **columns):
    import pyarrow

    con.register("answer", pyarrow.table(columns))
    con.execute("CREATE OR REPLACE TEMPORARY TABLE found AS FROM answer")
    con.unregister("answer")
    return con.table("found")


def _lists(con, table):
    select = f"SELECT list(item) FROM {table} WHERE item IS NOT NULL GROUP BY basket"
    return [items for (items,) in con.execute(select).fetchall()]


def _matrix(con, table, min_count):
    """A sparse matrix of the items that can be frequent, coded in SQL, and those items."""
    import numpy
    from scipy.sparse import csr_matrix

    con.execute(f"""
        CREATE OR REPLACE TEMPORARY TABLE codes AS
        SELECT item, CAST(row_number() OVER () - 1 AS INTEGER) AS code
        FROM (SELECT item FROM {table} GROUP BY item HAVING count(item) >= {min_count})""")
    items = con.sql("SELECT item FROM codes ORDER BY code").to_arrow_table()[0].combine_chunks()
    select = f"SELECT list(code) FROM {table} JOIN codes USING (item) GROUP BY basket"
    baskets = con.sql(select).to_arrow_table()[0].combine_chunks()
    parts = (
        numpy.ones(len(baskets.values), bool),
        baskets.values.to_numpy().copy(),
        baskets.offsets.to_numpy().copy(),
    )
    matrix = csr_matrix(parts, shape=(len(baskets), len(items)))
    matrix.sum_duplicates()
    return matrix, items


def _as_items(items, codes):
    import pyarrow

    return pyarrow.ListArray.from_arrays(codes.offsets, items.take(codes.values))


def _as_counts(matrix, supports):
    return (supports.to_numpy() * matrix.shape[0]).round().astype("int64")


def _decoded(con, matrix, items, codes, supports):
    return stored(con, items=_as_items(items, codes), count=_as_counts(matrix, supports))


def ours(con, afterwards, table, show="itemsets", **options):
    options = {"basket": "basket", "item": "item", "rules": show == "rules", "findings": False, **options}
    result = basketsql.mine(table, db=con, **options)
    afterwards.callback(result.close)
    return getattr(result, show)


def pyfim(con, afterwards, table, min_count, method):
    import fim

    baskets = _lists(con, table)
    found = getattr(fim, method)(baskets, supp=-min_count, report="a")
    return stored(con, items=[each[0] for each in found], count=[each[1] for each in found])


def _rusket_itemsets(matrix, min_count, method):
    import rusket

    with warnings.catch_warnings(action="ignore"):
        share = (min_count - 0.5) / matrix.shape[0]
        return rusket.fpgrowth(matrix, min_support=share, use_colnames=False, method=method)


def rusket(con, afterwards, table, min_count, method):
    import pyarrow

    matrix, items = _matrix(con, table, min_count)
    found = _rusket_itemsets(matrix, min_count, method)
    return _decoded(con, matrix, items, pyarrow.array(found["itemsets"]), found["support"])


def rusket_rules(con, afterwards, table, min_count):
    """At confidence 0.1, with only the measures that our table has too."""
    import pyarrow
    import rusket

    matrix, items = _matrix(con, table, min_count)
    shares = {
        "count": "support",
        "antecedent_count": "antecedent support",
        "consequent_count": "consequent support",
    }
    measures = ["confidence", "lift", "leverage", "conviction"]
    found = rusket.association_rules(
        _rusket_itemsets(matrix, min_count, "fpgrowth"),
        num_itemsets=matrix.shape[0],
        # It divides one rounded share by another, and so would lose some rules of exactly a tenth.
        min_threshold=0.1 - 1e-12,
        return_metrics=[*shares.values(), *measures],
    )
    return stored(
        con,
        **{side: _as_items(items, pyarrow.array(found[f"{side}s"])) for side in ("antecedent", "consequent")},
        **{name: _as_counts(matrix, found[share]) for name, share in shares.items()},
        **{name: found[name] for name in measures},
    )


def mlxtend(con, afterwards, table, min_count):
    import pandas
    import pyarrow
    from mlxtend.frequent_patterns import fpgrowth

    matrix, items = _matrix(con, table, min_count)
    frame = pandas.DataFrame(matrix.toarray())
    found = fpgrowth(frame, min_support=(min_count - 0.5) / matrix.shape[0])
    return _decoded(con, matrix, items, pyarrow.array(map(list, found["itemsets"])), found["support"])


def efficient_apriori(con, afterwards, table, min_count):
    from efficient_apriori.itemsets import itemsets_from_transactions

    baskets = _lists(con, table)
    levels, _ = itemsets_from_transactions(baskets, (min_count - 0.5) / len(baskets), max_length=100)
    found = {items: count for level in levels.values() for items, count in level.items()}
    return stored(con, items=list(found), count=list(found.values()))
