"""Runs the benchmarks that are named, or all of them, and prints Markdown tables."""

import sys

from benchmarks import growth, peers, usefulness

BENCHMARKS = {
    each.__name__: each
    for each in (peers.itemsets, peers.rules, growth.scale, growth.variants, usefulness.usefulness)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
