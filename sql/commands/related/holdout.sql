{#- Hides one item of each held-out basket, and sees whether the rest bring it back. -#}

{#- A digest picks the hidden item, so that every engine hides the same. An item that was never seen before cannot be
    offered, and counts as a miss; one that was seen but has no code was excluded.

    Reads: layout.entries, counts, items.
    Makes: cart, item, is_hidden.
    A row is one item of a held-out basket that has two or more. -#}
{% macro held_out(layout, counts, items) %}
{% set key = m.numbered("key", layout.keys) %}
{% set digest %}md5(concat({{ m.key_text(layout) }}, '|', {{ m.as_text("item", layout.item_column) }})){% endset %}
WITH held AS (
    SELECT DISTINCT {{ key }}, item
    FROM {{ layout.entries }} AS entries
    WHERE item IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM {{ counts }} AS counts
        WHERE counts.item = entries.item
            AND NOT EXISTS (SELECT 1 FROM {{ items }} AS items WHERE items.item = counts.item)
    )
),
carts AS (
    SELECT {{ d.any_id() }} AS cart, {{ key }} FROM held GROUP BY {{ key }} HAVING count(*) > 1
)
SELECT cart, item, row_number() OVER (PARTITION BY cart ORDER BY {{ d.text(digest) }} ASC) = 1 AS is_hidden
FROM held
JOIN carts USING ({{ key }})
{% endmacro %}

{#- Reads: held_out, popular.
    Makes: cart, codes, hidden.
    A row is one held-out basket, as a cart. -#}
{% macro carts(held_out, popular) %}
SELECT cart, {{ m.or_no_numbers("codes") }} AS codes, hidden
FROM (
    SELECT
        cart, {{ d.gather("code") }} FILTER (WHERE code IS NOT NULL AND NOT is_hidden) AS codes,
        max(code) FILTER (WHERE is_hidden) AS hidden
    FROM {{ held_out }} AS held_out
    LEFT JOIN {{ popular }} AS popular ON popular.item = held_out.item
    GROUP BY cart
) AS gathered
{% endmacro %}

{#- Codes are in order of popularity, so the best sellers that a cart lacks are the lowest codes that it lacks. -#}
{% macro hits(carts, picks, top) %}
{% set better_sellers = d.filter("codes", "element < hidden") %}
SELECT
    count(*) AS baskets, count(picks.code) AS hits,
    count(*) FILTER (WHERE hidden - {{ d.len(better_sellers) }} <= {{ top }}) AS popularity_hits
FROM {{ carts }} AS carts
LEFT JOIN {{ picks }} AS picks ON picks.cart = carts.cart AND picks.code = hidden
{% endmacro %}
