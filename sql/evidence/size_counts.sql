{#- For each basket size: the share of its baskets that hold each coded item, and `spread`, the sum of
    share * (1 - share) over all items. A basket's size is its number of distinct own items.

    Reads: layout.entries, codes.
    Makes: code, size, baskets, share, spread, competes.
    A row is one item at one basket size. -#}
{% set basket = m.leading("segment", layout.segments) ~ m.numbered("key", layout.keys) %}
{% set segment = m.leading("segment", layout.segments) %}
WITH held AS (
    SELECT DISTINCT {{ basket }}, item, kind FROM {{ layout.entries }} AS entries WHERE item IS NOT NULL
),
sizes AS (
    SELECT {{ basket }}, count(*) FILTER (WHERE kind = 0) AS size FROM held GROUP BY {{ basket }}
),
strata AS (
    SELECT {{ segment }}size, count(*) AS baskets FROM sizes GROUP BY {{ segment }}size
),
counted AS (
    SELECT {{ m.leading("segment", layout.segments, "held") }}size, item, kind, count(*) AS count
    FROM held
    JOIN sizes ON true{{ m.and_same_key(layout, "held", "sizes") }}{{ m.and_same_segment(layout, "held", "sizes") }}
    GROUP BY {{ m.leading("segment", layout.segments, "held") }}size, item, kind
),
shares AS (
    SELECT
        counted.*, baskets, {{ m.real("count") }} / baskets AS share,
        CAST(sum(CASE WHEN kind = 0 THEN {{ m.big("count") }} * (baskets - count) ELSE 0 END)
            OVER (
                PARTITION BY {{ m.leading("segment", layout.segments, "counted") }}counted.size
            ) AS {{ d.DOUBLE }}) / baskets / baskets AS spread
    FROM counted
    JOIN strata ON strata.size = counted.size{{ m.and_same_segment(layout, "counted", "strata") }}
)
SELECT code, size, baskets, share, spread, {{ "false" if is_attributes else "kind <> -1" }} AS competes
FROM shares
JOIN {{ codes }} AS codes ON codes.item = shares.item{{ m.and_same_segment(layout, "codes", "shares") }}
