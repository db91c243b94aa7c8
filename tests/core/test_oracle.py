import random

import pytest

from tests.cases import EXAMPLES, GROUPS, SIZES, VARIANTS, check_against_oracle, seeds


@pytest.mark.sampled(postgres=len(SIZES), spark=0)
@seeds(EXAMPLES // 5)
@pytest.mark.parametrize("baskets", SIZES)
def test_basket_counts_around_word_and_block_edges(engine, baskets, seed):
    check_against_oracle(engine, f"{baskets} baskets {seed}", [], baskets)


@pytest.mark.sampled(postgres=len(VARIANTS), spark=0)
@seeds(EXAMPLES // 2)
@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant(engine, variant, seed):
    check_against_oracle(engine, f"{variant}{seed}", [variant])


@pytest.mark.floor
@pytest.mark.sampled(postgres=24, spark=0)
@seeds()
@pytest.mark.parametrize("how_many", [2, 3, 4, 6])
def test_combinations_of_variants(engine, how_many, seed):
    name = f"{how_many} variants {seed}"
    check_against_oracle(engine, name, random.Random(name).sample(list(VARIANTS), how_many))


@pytest.mark.parametrize("group", [pytest.param(0, marks=pytest.mark.floor), *range(1, len(GROUPS))])
def test_every_variant_in_a_few_runs(engine, group):
    check_against_oracle(engine, group, GROUPS[group], 505 if group % 2 else 127)
