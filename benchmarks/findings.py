"""Whether the findings hold on other customers, repeat each other, or arise by chance; and what they cost."""

import itertools
import math
from collections import Counter, defaultdict
from functools import partial

import numpy
from scipy.stats import poisson

import basketsql
from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.growth import HEADER, rows_for
from benchmarks.racing import print_table

SHUFFLES = 20
LONG = {"basket": "basket", "item": "item"}
JOURNEY = "SELECT basket_id AS basket, {} AS item, household_id AS customer FROM journey"
_ONLINE = (
    "SELECT InvoiceNo AS basket, StockCode AS item, CustomerID AS customer FROM '{}' "
    "WHERE Quantity > 0 AND CustomerID IS NOT NULL"
)
# Each basket keeps its size, and each item nearly its count, but no association is left.
SHUFFLED = """
    WITH held AS MATERIALIZED (
        SELECT row_number() OVER (ORDER BY basket, item) AS place, *
        FROM (SELECT DISTINCT basket, item FROM {table} WHERE item IS NOT NULL)
    )
    SELECT basket, item
    FROM (SELECT basket, place FROM held)
    JOIN (SELECT item, row_number() OVER (ORDER BY hash(place * 1000 + {seed})) AS place FROM held)
        USING (place)"""


def _band(size):
    return size if size < 9 else 9 + math.floor(math.log(size / 9) / math.log(1.2))


class OtherHalf:
    """Counts and expectations worked out in Python, apart from the product."""

    def __init__(self, rows):
        self._holders, sizes = defaultdict(set), Counter()
        for basket, item in rows:
            self._holders[item].add(basket)
            sizes[basket] += 1
        self._bands = {basket: _band(size) for basket, size in sizes.items()}
        self._totals = Counter(self._bands.values())

    def _by_band(self, items):
        return Counter(map(self._bands.get, set.intersection(*(self._holders[item] for item in items))))

    def holds(self, items):
        count, expected = self._by_band(items).total(), 0
        for length in range(1, len(items) // 2 + 1):
            for one in itertools.combinations(items, length):
                a, b = self._by_band(one), self._by_band(set(items) - set(one))
                expected = max(expected, sum(a[n] * b[n] / self._totals[n] for n in a if n >= len(items)))
        return count >= 3 and count >= 1.25 * expected and poisson.sf(count - 1, expected) < 0.01


def _sharing(itemsets):
    seen, sharing = set(), 0
    for items in itemsets:
        pairs = set(itertools.combinations(items, 2))
        sharing += bool(pairs & seen)
        seen |= pairs
    return sharing


def _holding(con):
    online = _ONLINE.format(data.public("online_retail.parquet"))
    runs = [
        ("journey products, count 10", JOURNEY.format("product_id"), 10),
        ("journey product types, count 78", JOURNEY.format("product_type"), 78),
        ("journey categories, count 390", JOURNEY.format("product_category"), 390),
        ("online retail, count 50", online, 50),
    ]
    rows = []
    for name, source, count in runs:
        half = f"FROM ({source}) WHERE item IS NOT NULL AND md5_number_lower(customer::VARCHAR) % 2 = "
        other = OtherHalf(con.sql(f"SELECT DISTINCT basket, item {half} 1").fetchall())
        figures = []
        for customer in (None, "customer"):
            with basketsql.mine(
                f"{half} 0", db=con, **LONG, min_count=count, customer=customer, max_length=4
            ) as result:
                top = [items for (items,) in result.findings.select("items").limit(100).fetchall()]
                figures += [f"{sum(map(other.holds, top))} of {len(top)}", _sharing(top[:20])]
                if not customer:
                    rules = result.rules.select("list_sort(antecedent || consequent)").limit(100).fetchall()
                    by_lift = sum(other.holds(items) for (items,) in rules)
        rows.append([name, by_lift, *figures])
    header = [
        "top 100 rules that hold",
        "findings that hold",
        "of 20, share a pair",
        "hold, with `customer`",
        "share",
    ]
    print_table("On the other half of the customers", ["", *header], rows)


def _by_chance(con):
    rows = []
    for table, support in [
        ("categories", "0.5%"),
        ("categories_10", "0.5%"),
        ("groceries", "0.1%"),
        ("online", "0.5%"),
    ]:
        found = []
        for seed in range(SHUFFLES):
            shuffled = SHUFFLED.format(table=table, seed=seed)
            with basketsql.mine(shuffled, db=con, **LONG, min_support=support, max_length=4) as result:
                found.append(result.summary["findings"])
                lifted = len(result.rules.filter("lift > 2"))
        rows.append([f"{table}, {support}", f"{numpy.count_nonzero(found)} of {SHUFFLES}", f"{lifted:,}"])
    print_table("Shuffled", ["", "runs with any finding", "rules with lift over 2, in the last"], rows)


def findings():
    data.prepare("journey", "categories_10", "groceries", "online")
    with data.connect() as con:
        _holding(con)
        _by_chance(con)


def findings_cost():
    runs = {
        "types": {"min_support": "0.1%"},
        "products": {"min_count": 20},
        "generated_100m": {"min_support": "0.1%", "memory_limit": "2GB"},
    }
    data.prepare(*runs)
    rows = []
    for table, options in runs.items():
        run = partial(ours, table=table, show="rules", **options)
        rows += rows_for({f"{table} {options}": run, "with findings": partial(run, findings=True)})
    print_table("What findings cost", HEADER, rows)
