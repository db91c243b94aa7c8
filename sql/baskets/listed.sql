{#- Each basket as a sorted list of distinct codes.

    key_1  code
    7      5       codes
    7      2   ->  [2, 5]
    7      5 -#}
{% set key = m.numbered("key", layout.keys) %}
WITH gathered AS (
    SELECT {{ "" if layout.segments else "1 AS " }}segment, {{ key }}, list_sort(list(code)) AS codes
    FROM {{ entries }} AS entries
    WHERE {{ m.in_key_part(key, part, bounds) }}
    GROUP BY {{ "segment, " if layout.segments else "" }}{{ key }}
)
SELECT
    segment, {{ "{}, ".fill(key) if keep_keys else "" }}CAST(0 AS TINYINT) AS power,
    -- Faster than list_distinct, and it keeps the order.
    list_filter(codes, lambda code, place: place = 1 OR code <> codes[place - 1]) AS codes
FROM gathered
