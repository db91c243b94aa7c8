"""What people tend to call their columns. These guesses lead to messages, and never silently to an answer."""

import re
from collections import Counter
from collections.abc import Sequence

_ID = r"id|tid|no|nr|num|number|key|index"
_BASKET = r"order|basket|cart|transaction|transaksi|trans|txn|invoice|receipt|bill|ticket|session|visit"
_ITEM = r"items?|products?|produk|producto|articles?|artikel|sku|stock|goods|lineitem"
_LABEL = r"description|name|title|label"


def _has_word(name: str, words: str) -> bool:
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any(re.fullmatch(rf"({words})(id|no)?", part.lower()) for part in parts)


def is_basket(name: str) -> bool:
    return _has_word(name, _BASKET) and not _has_word(name, "date|time|total|status|value|line")


def is_item(name: str) -> bool:
    return _has_word(name, _ITEM) and not _has_word(name, "price|quantity|qty|count|amount|total")


def is_label(name: str) -> bool:
    return _has_word(name, _LABEL)


def is_customer(name: str) -> bool:
    return _has_word(name, "customer|cust|client|cliente|kunde|member|household|user|shopper|buyer|patient")


def is_place(name: str) -> bool:
    """Where a sale was made, or by whom."""
    return _has_word(
        name, "store|shop|outlet|branch|till|register|staff|cashier|employee|country|city|region"
    )


def is_period(name: str) -> bool:
    return _has_word(name, "day|week|month|year|time|hour|date")


def is_not_of_the_sale(name: str) -> bool:
    return _has_word(
        name, r"birth\w*|dob|join\w*|sign\w*|regist\w*|since|launch\w*|expir\w*|load\w*|updated?"
    )


def is_quantity(name: str) -> bool:
    return _has_word(name, "quantity|qty|units|menge|cantidad")


def is_price(name: str) -> bool:
    return _has_word(name, "price|unit|preis|precio|prix")


def is_money(name: str) -> bool:
    return is_price(name) or _has_word(name, "amount|sales|revenue|total")


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"(column|col|c|v|x|f|q|Unnamed: )\d+", name, re.IGNORECASE))


def is_id(name: str) -> bool:
    """The whole name says that it is a key: "order_id", unlike "gift basket" or "no sugar"."""
    words = rf"({_BASKET}|customer|member|user|row)"
    return bool(
        re.fullmatch(rf"(?i)({words}[ _.-]?)?({_ID}|#)|{words}|.+[ _.-]id|.+(?-i:[a-z]I[Dd])", name.strip())
    )


def numbered_alike(names: Sequence[str]) -> list[str]:
    """The largest group of names that differ only in a last number, such as item1 and item2."""
    stems = [re.fullmatch(r"(.*?)\d+", name.casefold()) for name in names]
    common = Counter(stem[1] for stem in stems if stem).most_common(1)
    if not common or common[0][1] < 2:
        return []
    return [name for name, stem in zip(names, stems, strict=True) if stem and stem[1] == common[0][0]]


def is_counted(names: Sequence[str]) -> bool:
    """Whether they are 0, 1, 2 and so on, as pandas names columns."""
    return len(names) > 1 and list(names) == [str(n) for n in range(len(names))]


def is_header(names: Sequence[str]) -> bool:
    numbered = numbered_alike(names)
    counts_up = [int(re.findall(r"\d+", name)[-1]) for name in numbered[:2]] in ([0, 1], [1, 2])
    return (counts_up and not numbered[0].isdigit()) or all(
        is_id(name) or re.fullmatch(rf"(?i)({_ITEM})([ _]?({_LABEL}|id|code))?", name) for name in names
    )
