"""How good the lists of `related` are, beside popularity and EASE, and what they and `suggest` cost."""

import basketsql
from benchmarks import data
from benchmarks.customers import GOODS, SPLITS
from benchmarks.racing import print_table

_LEVELS = {
    "product types": {"item": "product_type", "taxonomy": ["product_category"]},
    "products": {"item": "product_id", "taxonomy": ["product_type", "product_category"]},
}
# EASE inverts a matrix with a row and a column for each item, so it gets only the commonest.
_EASE_ITEMS = 8000
_EASE_PENALTIES = (1, 3, 10, 30, 100)


def _split(con, item, start, end):
    """Codes the baskets of both sides, and hides the item that `related` hides."""
    con.execute(f"""
        CREATE OR REPLACE TEMPORARY TABLE entries AS
        SELECT DISTINCT basket_id, {item} AS item, transaction_timestamp >= '{start}' AS is_later
        FROM journey WHERE {GOODS} AND transaction_timestamp < '{end}';
        CREATE OR REPLACE TEMPORARY TABLE coded AS
        SELECT basket_id, is_later, coalesce(code, {_EASE_ITEMS}) AS code, count(*) OVER basket AS size,
            row_number() OVER (basket ORDER BY md5(concat(basket_id, '|', item))) = 1 AS is_hidden
        FROM entries LEFT JOIN (
            SELECT item, row_number() OVER (ORDER BY count(*) DESC, item) - 1 AS code
            FROM entries WHERE NOT is_later GROUP BY item QUALIFY code < {_EASE_ITEMS}
        ) USING (item)
        WINDOW basket AS (PARTITION BY basket_id, is_later)""")


def _matrix(con, where, weight="1"):
    from scipy.sparse import csr_matrix

    row = "dense_rank() OVER (ORDER BY basket_id) - 1"
    cells = con.sql(f"SELECT {weight}::FLOAT, {row}, code FROM coded WHERE {where}").fetchnumpy()
    weights, rows, codes = cells.values()
    return csr_matrix((weights, (rows, codes)), shape=(rows.max() + 1, _EASE_ITEMS + 1))[:, :-1]


def _ease(con, penalty):
    """Steck's EASE (2019), with each basket weighted by its size. Returns its hit rate at 10."""
    import numpy
    from scipy.linalg import inv

    known = con.sql(f"SELECT max(code) + 1 FROM coded WHERE code < {_EASE_ITEMS}").fetchall()[0][0]
    earlier = _matrix(con, "NOT is_later", "pow(size, -0.5)")[:, :known]
    gram = (earlier.T @ earlier).toarray()
    gram[numpy.diag_indices(known)] += penalty
    weights = inv(gram, overwrite_a=True)
    weights /= -weights.diagonal().copy()
    carts, hidden = (
        _matrix(con, f"is_later AND size > 1 AND {which}")[:, :known]
        for which in ("NOT is_hidden", "is_hidden")
    )
    hits = 0
    for first in range(0, carts.shape[0], 2000):
        batch = slice(first, first + 2000)
        scores = carts[batch] @ weights
        scores[carts[batch].nonzero()] = -numpy.inf
        rows, codes = hidden[batch].nonzero()
        hits += ((scores[rows] >= scores[rows, codes][:, None]).sum(axis=1) <= 10).sum()
    return hits / carts.shape[0]


def _switches(con, result, start, end):
    """When a household's next purchase in a product type is another product, is it among three offered?"""
    con.register("offered", result.alternatives.filter("rank <= 3"))
    return con.sql(f"""
        WITH bought AS (
            SELECT DISTINCT household_id, product_type, product_id, transaction_timestamp AS time
            FROM journey WHERE {GOODS} AND transaction_timestamp < '{end}'
        ), visits AS (
            SELECT *, dense_rank() OVER (PARTITION BY household_id, product_type ORDER BY time) AS visit
            FROM bought QUALIFY count(*) OVER (PARTITION BY household_id, product_type, time) = 1
        ), sellers AS (
            SELECT product_id,
                row_number() OVER (PARTITION BY product_type ORDER BY count(*) DESC, product_id) AS place
            FROM bought WHERE time < '{start}' GROUP BY product_type, product_id
        )
        SELECT
            avg((offered.other IS NOT NULL)::INTEGER),
            avg(coalesce(theirs.place - (own.place < theirs.place)::INTEGER <= 3, false)::INTEGER)
        FROM visits AS x
        JOIN visits AS y
            ON (y.household_id, y.product_type, y.visit) = (x.household_id, x.product_type, x.visit + 1)
        JOIN sellers AS own ON own.product_id = x.product_id
        LEFT JOIN sellers AS theirs ON theirs.product_id = y.product_id
        LEFT JOIN offered ON offered.item = x.product_id AND offered.other = y.product_id
        WHERE y.product_id <> x.product_id AND y.time >= '{start}'""").fetchall()[0]


def _commonest_first_pick(con, result):
    con.register("lists", result.related)
    con.register("commonest", result.items.limit(4000))
    return con.sql("""
        SELECT max(times) / sum(times)
        FROM (
            SELECT count(*) AS times FROM lists SEMI JOIN commonest USING (item) WHERE rank = 1 GROUP BY other
        )
    """).fetchall()[0][0]


def related():
    data.prepare("journey")
    hits, switches, penalties = [], [], {}
    with data.connect() as con:
        for purpose, start, end in SPLITS[:2]:
            for level, options in _LEVELS.items():
                with basketsql.related(
                    "journey",
                    db=con,
                    basket="basket_id",
                    customer="household_id",
                    where=f"{GOODS} AND transaction_timestamp < '{end}'",
                    holdout=f"transaction_timestamp >= '{start}'",
                    **options,
                ) as result:
                    found, first = result.summary["holdout"], _commonest_first_pick(con, result)
                    if level == "products":
                        hit, popular = _switches(con, result, start, end)
                        switches.append([purpose, f"{hit:.1%}", f"{popular:.1%}", f"{hit / popular:.2f}"])
                _split(con, options["item"], start, end)
                tried = {penalty: _ease(con, penalty) for penalty in penalties.get(level, _EASE_PENALTIES)}
                penalties[level] = [max(tried, key=tried.get)]
                popular = found["popularity_hit_rate"]
                rates = (
                    f"{rate:.1%} ({rate / popular:.2f})" for rate in (found["hit_rate"], max(tried.values()))
                )
                hits.append([purpose, level, f"{popular:.1%}", *rates, penalties[level][0], f"{first:.1%}"])
    header = ["split", "items", "popularity", "basketsql", "EASE", "its penalty", "commonest first pick"]
    print_table("A hidden item in the top 10 (and over popularity)", header, hits)
    print_table("A switch in the top 3", ["split", "alternatives", "best sellers", "times"], switches)
