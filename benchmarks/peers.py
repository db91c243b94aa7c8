"""basketsql beside the in-memory miners, from table to table."""

from functools import partial
from statistics import geometric_mean

from benchmarks import contenders, data
from benchmarks.large import LARGE
from benchmarks.racing import agreed, print_table, race

# Title, table, N, and the count that the share comes to.
WORKLOADS = [
    ("journey categories, 0.5%", "categories", 155_848, 780),
    ("retail, 0.05%", "retail", 88_162, 45),
    ("Online Retail, 1%", "online", 25_900, 259),
    ("mushroom, 10%", "mushroom", 8124, 813),
    ("chess, 60%", "chess", 3196, 1918),
]
_WHOLE_JOBS = [
    ("journey categories, 0.5%", "categories", 780),
    ("journey product types, 0.1%", "types", 156),
    ("journey products, count 20", "products", 20),
    ("Online Retail, 1%", "online", 259),
    ("retail, 0.05%", "retail", 45),
    ("T10I4D100K, 0.1%", "t10", 100),
]
_SAME_RULES = """count(*), sum(hash(
    list_sort(antecedent::VARCHAR[])::VARCHAR, list_sort(consequent::VARCHAR[])::VARCHAR,
    count, antecedent_count, consequent_count
))"""
COMPILED = {
    "PyFIM fpgrowth": partial(contenders.pyfim, method="fpgrowth"),
    "PyFIM eclat": partial(contenders.pyfim, method="eclat"),
    "rusket fpgrowth": partial(contenders.rusket, method="fpgrowth"),
    "rusket eclat": partial(contenders.rusket, method="eclat"),
}
PYTHON = {"mlxtend": contenders.mlxtend, "efficient-apriori": contenders.efficient_apriori}


def _time(timing):
    return timing.failure or f"{timing.seconds:.2f}"


def _best(timings, prefix=""):
    finished = [
        each
        for name, each in timings.items()
        if name != "basketsql" and name.startswith(prefix) and not each.failure
    ]
    return min(finished, key=lambda each: each.seconds)


def _chart(results):
    from matplotlib import pyplot, ticker

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "basketsql"})
    figure, axes = pyplot.subplots(figsize=(8, 3.8), layout="constrained")
    for name, marker in {"basketsql": "o", "PyFIM": "s", "rusket": "^", "mlxtend": "x"}.items():
        points = [
            ((each[name] if name in each else _best(each, name)).seconds, title)
            for title, each in results.items()
            if name not in each or not each[name].failure
        ]
        axes.scatter(
            *zip(*points, strict=True), marker=marker, label=name, zorder=3 if name == "basketsql" else 2
        )
    axes.set(xscale="log", xlabel="seconds from table to table")
    axes.xaxis.set_major_formatter(ticker.FormatStrFormatter("%g"))
    axes.invert_yaxis()
    axes.grid(color="0.9", zorder=0)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(data.WORK / "benchmark.svg", metadata={"Date": None})


def itemsets():
    peers = COMPILED | PYTHON
    results = {}
    for title, table, baskets, min_count in WORKLOADS:
        data.prepare(table)
        entrants = {
            name: partial(each, table=table, min_count=min_count)
            for name, each in {"basketsql": contenders.ours, **peers}.items()
        }
        # PyFIM leaves out an itemset that every basket holds.
        check = f"sum(hash(list_sort(items::VARCHAR[])::VARCHAR, count)) FILTER (count < {baskets})"
        results[title] = race(entrants, check, rounds=3, timeout=22)
        agreed(results[title])

    def ratio(timings, prefix=""):
        return timings["basketsql"].seconds / _best(timings, prefix).seconds

    rows = [[title, *map(_time, each.values()), f"{ratio(each):.2f}"] for title, each in results.items()]
    print_table(
        "Itemsets: seconds from table to table", ["workload", "basketsql", *peers, "over the best"], rows
    )
    for prefix in ("", "PyFIM", "rusket"):
        mean = geometric_mean(ratio(each, prefix) for each in results.values())
        print(f"\nGeometric mean of our time over {prefix or 'the best peer'}'s: {mean:.2f}")
    _chart(results)


def _beside_rusket(title, table, min_count, **options):
    data.prepare(table)
    given = {"table": table, "min_count": min_count}
    entrants = [
        partial(contenders.ours, show="rules", **given, **options),
        partial(contenders.rusket_rules, **given),
    ]
    timings = race(dict(enumerate(entrants)), _SAME_RULES, rounds=3, timeout=600, is_capped=False)
    ratio = round(timings[0].seconds / timings[1].seconds, 2)
    figures = [f"{figure:.2f}" for each in timings.values() for figure in (each.seconds, each.gibibytes)]
    return [title, f"{agreed(timings)[0]:,}", *figures, ratio]


def whole_job():
    header = ["workload", "rules", "basketsql, s", "GiB", "rusket, s", "GiB", "our time over rusket's"]
    for size, workloads in (("up to 1.5M rows", _WHOLE_JOBS), ("10M rows or more", LARGE)):
        rows = [_beside_rusket(*workload) for workload in workloads]
        print_table(f"From a table to a table of rules, {size}", header, rows)
        print(f"\nGeometric mean: {geometric_mean(row[-1] for row in rows):.2f}")
    row = _beside_rusket("generated, 0.1%, 2GB for us", "generated_100m", 8500, memory_limit="2GB")
    print_table("The same, 102M rows", header, [row])
