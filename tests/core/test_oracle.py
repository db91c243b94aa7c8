import random

import pytest

from tests.cases import EXAMPLES, SIZES, VARIANTS, check_against_oracle, seeded


@pytest.mark.parametrize("baskets", SIZES)
@seeded(EXAMPLES // 5)
def test_basket_counts_around_word_and_block_edges(baskets, seed):
    check_against_oracle(f"{baskets} baskets {seed}", [], baskets)


@pytest.mark.parametrize("variant", VARIANTS)
@seeded(EXAMPLES // 2)
def test_each_variant(variant, seed):
    check_against_oracle(f"{variant}{seed}", [variant])


@pytest.mark.parametrize("how_many", [2, 3, 4, 6])
@seeded()
def test_combinations_of_variants(how_many, seed):
    name = f"{how_many} variants {seed}"
    check_against_oracle(name, random.Random(name).sample(list(VARIANTS), how_many))
