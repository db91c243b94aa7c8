{#- Numbers each head's own baskets, for each power: a basket's position is its bit. Stored once, since two
    evaluations may number them differently. -#}
SELECT *, {{ d.position("head", "basket" if has_ids else "tail", baskets.rows | default(0)) }} AS position FROM {{ suffixes }} AS suffixes
