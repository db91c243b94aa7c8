{#- All the levels, by recursion: join the last level with itself on its prefix, and count with bitmaps. -#}
SELECT * FROM {{ pairs }}
UNION ALL
SELECT * FROM (
    SELECT prefix, last, CAST(list_sum(list_transform(bitmap, lambda word: bit_count(word))) AS BIGINT) AS count, bitmap
    FROM (
        SELECT list_append(x.prefix, x.last) AS prefix, y.last, list_transform(x.bitmap, lambda word, place: word & y.bitmap[place]) AS bitmap
        FROM {{ itself }} AS x
        JOIN {{ itself }} AS y ON y.prefix = x.prefix AND y.last > x.last
        WHERE len(x.prefix) + 1 < (SELECT longest FROM {{ thresholds }})
    ) AS joined
) AS counted
WHERE count >= (SELECT needed FROM {{ thresholds }})
