{#- Scores whole carts from the lists. An item starts at its share, and each of the cart's items that lists it adds its
    gain. A cart's items repeat one another, so their sum is divided by the fourth root of their number. -#}

{#- The lists of the items that the carts hold. -#}
{% macro lists(related, held) %}
SELECT item, other, gain FROM {{ related }} AS related WHERE item IN (SELECT item FROM {{ held }} AS held)
{% endmacro %}

{#- Only the items that can matter: those that the carts hold, those in their lists, and enough best sellers.

    Reads: items, lists, held.
    Makes: code, item, label, share.
    A row is one item. The best seller has code 1. -#}
{% macro popular(items, lists, held, top) %}
SELECT
    CAST(row_number() OVER (ORDER BY count DESC, item ASC) AS INTEGER) AS code, item, label,
    {{ m.real("count") }} / (SELECT {{ m.real("sum(count)") }} FROM {{ items }} AS items) AS share
FROM {{ items }} AS items
WHERE item IN (SELECT item FROM {{ held }} AS held UNION ALL SELECT other FROM {{ lists }} AS lists) OR count >= (
    SELECT min(count) FROM (
        SELECT count FROM {{ items }} AS items
        WHERE NOT EXISTS (SELECT 1 FROM {{ held }} AS held WHERE held.item = items.item)
        ORDER BY count DESC
        LIMIT {{ top }}
    ) AS best_sellers
)
{% endmacro %}

{#- Reads: lists, popular.
    Makes: code, other, gain.
    A row is a place in a list, with its gain in whole units. -#}
{% macro gains(lists, popular) %}
SELECT a.code, b.code AS other, CAST(ceil(gain * {{ m.UNIT ** 2 }}) AS BIGINT) AS gain
FROM {{ lists }} AS related
JOIN {{ popular }} AS a ON a.item = related.item
JOIN {{ popular }} AS b ON b.item = related.other
WHERE gain > 0
{% endmacro %}

{#- Reads: carts, gains, popular.
    Makes: cart, code, score.
    A row is one of the best items that a cart lacks. -#}
{% macro picks(carts, gains, popular, top, part) %}
WITH carts AS (
    SELECT cart, codes, {{ d.len("codes") }} AS size FROM {{ carts }} WHERE {{ m.in_slice(part) }}
),
contents AS (
    SELECT cart, size, {{ d.each("codes") }} AS code FROM carts
),
votes AS (
    SELECT cart, size, other AS code, gain, 0 AS is_held FROM contents JOIN {{ gains }} AS gains USING (code)
    UNION ALL
    -- Enough best sellers to fill the list, even if the cart holds some of them.
    SELECT cart, size, CAST(place AS INTEGER), 0, 0
    FROM (SELECT cart, size, {{ d.each_number(1, "size + " ~ top) }} AS place FROM carts) AS places
    UNION ALL
    SELECT cart, size, code, 0, 1 FROM contents
),
scored AS (
    SELECT
        cart, summed.code,
        share + {{ m.real("gain") }} / {{ m.UNIT ** 2 }} / sqrt(sqrt({{ m.real("greatest(size, 1)") }})) AS score
    FROM (
        SELECT cart, size, code, sum(gain) AS gain FROM votes GROUP BY cart, size, code HAVING max(is_held) = 0
    ) AS summed
    JOIN {{ popular }} AS popular ON popular.code = summed.code
)
SELECT cart, code, score
FROM (SELECT *, row_number() OVER (PARTITION BY cart ORDER BY score DESC, code ASC) AS place FROM scored) AS placed
WHERE place <= {{ top }}
{% endmacro %}
