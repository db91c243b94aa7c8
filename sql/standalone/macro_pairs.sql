{#- The frequent pairs, each with its projected bitmap as one list of words. -#}
WITH pairs AS (
    SELECT head, other, count(*) AS count
    FROM (SELECT head, unnest(tail) AS other FROM {{ positions }} WHERE (SELECT longest FROM {{ thresholds }}) > 1) AS held
    GROUP BY head, other
    HAVING count(*) >= (SELECT needed FROM {{ thresholds }})
),
words AS (
    SELECT head, other, position // 63 AS place, bit_or(CAST(1 AS BIGINT) << position % 63) AS word
    FROM (SELECT head, position, unnest(tail) AS other FROM {{ positions }}) AS held
    SEMI JOIN pairs USING (head, other)
    GROUP BY 1, 2, 3
),
places AS (
    SELECT head, other, pairs.count, unnest(range(codes.count // 63 + 1)) AS place FROM pairs JOIN {{ codes }} AS codes ON code = head
)
SELECT [head] AS prefix, other AS last, count, list(coalesce(word, 0) ORDER BY place) AS bitmap
FROM places
LEFT JOIN words USING (head, other, place)
GROUP BY head, other, count
