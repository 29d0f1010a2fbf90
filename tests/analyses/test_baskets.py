from itertools import product

import pytest
import reference
from helpers import rows

GIVEN = "WITH sales AS (SELECT unnest($baskets) AS basket, unnest($items) AS item) FROM basket_pairs('sales', 0.9)"


def test_exactly_independent_items_have_a_pmi_of_zero(functions):
    # Tea is in a half of the baskets, milk in a third and rum in a quarter. Six baskets are empty.
    choices = product(["tea", None], ["milk", None, None], ["rum", None, None, None])
    baskets, items = zip(*((basket, item) for basket, held in enumerate(choices) for item in held), strict=True)
    found = functions.sql(f"SELECT w1, w2, n12, n1, n2, n, pmi FROM ({GIVEN})", baskets=[*baskets], items=[*items])
    assert sorted(rows(found)) == [
        ("milk", "rum", 2, 8, 6, 24, pytest.approx(0)),
        ("milk", "tea", 4, 8, 12, 24, pytest.approx(0)),
        ("rum", "tea", 3, 6, 12, 24, pytest.approx(0)),
    ]


def test_an_item_counts_once_in_a_basket_and_keeps_its_type(functions):
    sales = {"baskets": ["a", "a", "a", "b", "b", "c", None, None], "items": [10, 9, 9, 9, 10, 9, 9, 10]}
    [row] = rows(functions.sql(f"SELECT w1, w2, n12, n1, n2, n, docs, conservative_mi FROM ({GIVEN})", **sales))
    assert row == (9, 10, 2, 3, 2, 3, 2, pytest.approx(reference.conservative_mi(2, 3, 2, 3, confidence=0.9)))
