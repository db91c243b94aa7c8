"""Tables of ten million rows and more, whose baskets seldom repeat."""

import tempfile
import threading
from functools import partial
from pathlib import Path

from benchmarks import data
from benchmarks.contenders import ours
from benchmarks.racing import print_table, race

# Title, table, and the count that the share comes to.
LARGE = [
    ("journey categories, 0.5%", "categories_varied", 7616),
    ("journey product types, 0.1%", "types_varied", 1524),
    ("journey products, 0.01%", "products_varied", 153),
    ("generated, 0.1%", "generated_10m", 850),
]
SAME_ITEMSETS = "count(*), sum(hash(list_sort(items::VARCHAR[])::VARCHAR, count))"


def _watch(folder, sizes, done):
    while not done.wait(0.5):
        try:
            sizes.append(sum(file.stat().st_size for file in Path(folder).rglob("*")))
        except FileNotFoundError:  # It was deleted meanwhile.
            continue


def _with_scratch_disk(table):
    data.prepare(table)
    sizes, done = [0], threading.Event()
    with tempfile.TemporaryDirectory(dir=data.WORK) as folder:
        threading.Thread(target=_watch, args=(folder, sizes, done), daemon=True).start()
        run = partial(ours, table=table, min_support="0.1%", memory_limit="2GB", temp_directory=folder)
        timing = race({table: run}, rounds=1, timeout=3600)[table]
        done.set()
    assert not timing.failure, timing.failure
    figures = (timing.seconds, timing.gibibytes, max(sizes) / 2**30)
    return [table, f"{timing.answer[0]:,}", *(f"{figure:.2f}" for figure in figures)]


def billion():
    print_table(
        "Generated rows at 0.1%, with memory_limit 2GB",
        ["table", "itemsets", "seconds", "peak GiB", "scratch disk, GiB"],
        [_with_scratch_disk(table) for table in ("generated_100m", "generated_1b")],
    )
