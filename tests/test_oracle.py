import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import SEEDS, SIZES, VARIANTS, check_against_oracle

EXAMPLES = settings().max_examples


@pytest.mark.parametrize("baskets", SIZES)
@settings(max_examples=EXAMPLES // 5)
@given(seed=SEEDS)
def test_basket_counts_around_word_and_block_edges(baskets, seed):
    check_against_oracle(seed + baskets, [], baskets)


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=EXAMPLES // 2)
@given(seed=SEEDS)
def test_each_variant(variant, seed):
    check_against_oracle(f"{variant}{seed}", [variant])


@pytest.mark.parametrize("how_many", [2, 3, 4, 6])
@given(seed=SEEDS, variants=st.permutations(list(VARIANTS)))
def test_combinations_of_variants(how_many, seed, variants):
    check_against_oracle(seed, variants[:how_many])
