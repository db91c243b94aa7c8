{#- The frequent pairs. Those that will be joined get their projected bitmap, as one list of words. -#}
{% import "install/limits.sql" as limits %}
WITH pairs AS MATERIALIZED (
    SELECT * FROM {{ pair_counts }}
    WHERE {{ limits.total_after(pair_counts, thresholds) }} > 0
),
joining AS (
    SELECT prefix[1] AS head, last AS other, prefix_count FROM pairs
    WHERE count < prefix_count AND (SELECT longest FROM {{ thresholds }}) > 2
),
words AS (
    SELECT head, other, position // 63 AS place, bit_or(CAST(1 AS BIGINT) << position % 63) AS word
    FROM (SELECT head, position, unnest(tail) AS other FROM {{ positions }}) AS held
    SEMI JOIN joining USING (head, other)
    GROUP BY 1, 2, 3
),
bitmaps AS (
    -- Sorted afterwards: ORDER BY inside list() takes kilobytes for each group.
    SELECT
        head, other,
        list_transform(list_sort(list(row(place, coalesce(word, 0))), 'ASC'), lambda placed: placed[2]) AS bitmap
    FROM (SELECT head, other, unnest(range(prefix_count // 63 + 1)) AS place FROM joining) AS places
    LEFT JOIN words USING (head, other, place)
    GROUP BY head, other
)
SELECT pairs.*, bitmap FROM pairs LEFT JOIN bitmaps ON head = prefix[1] AND other = last
