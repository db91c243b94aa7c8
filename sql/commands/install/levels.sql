{#- All the levels, by recursion: join the last level with itself on its prefix, and count with bitmaps.

    An item that every basket of its prefix holds is not joined. Its siblings' descendants carry it among their
    `extras`: items that can be added without changing the count. A level that reaches the LIMIT is refused by the
    next round. -#}
{% import "install/limits.sql" as limits %}
{#- dialect_compatibility_mode can make a lambda count from 0. -#}
{% set shift = "(1 - list_transform([0], lambda element, index: index)[1])" %}
SELECT * FROM {{ pairs }}
UNION ALL
SELECT * FROM (
    -- Siblings that are only just frequent, but in the very same baskets, are frequent in any combination.
    WITH twins AS (
        SELECT len(prefix) AS size, count(*) AS siblings FROM {{ itself }}
        WHERE count = needed AND bitmap IS NOT NULL
        GROUP BY prefix, bitmap
    ),
    of_twins AS (
        SELECT max(size) + 1 AS level, sum({{ limits.choices("siblings", "longest - size") }} - 1) AS itemsets
        FROM twins, {{ thresholds }}
    ),
    checked AS MATERIALIZED (
        SELECT CASE
            WHEN itemsets > $max_itemsets THEN {{ limits.too_many_itemsets("level") | indented | indented }}
            ELSE {{ limits.total_after(itself, thresholds) | indented | indented | indented }}
        END AS known
        FROM of_twins
    ),
    implied AS (
        SELECT prefix, list(last) AS items FROM {{ itself }} WHERE count = prefix_count GROUP BY prefix
    ),
    joining AS NOT MATERIALIZED (
        SELECT * FROM {{ itself }}
        WHERE count < prefix_count AND len(prefix) + 1 < (SELECT longest FROM {{ thresholds }})
            AND (SELECT known FROM checked) > 0
    ),
    joined AS (
        SELECT
            list_append(x.prefix, x.last) AS prefix, y.last, x.count AS prefix_count, x.needed,
            list_concat(x.extras, implied.items) AS extras,
            list_transform(x.bitmap, lambda word, place: word & y.bitmap[place + {{ shift }}]) AS bitmap
        FROM joining AS x
        LEFT JOIN implied ON implied.prefix = x.prefix
        JOIN joining AS y ON y.prefix = x.prefix AND y.last > x.last
    ),
    counted AS (
        SELECT *, CAST(list_sum(list_transform(bitmap, lambda word: bit_count(word))) AS BIGINT) AS count FROM joined
    )
    SELECT
        prefix, last, count, prefix_count, needed, extras, (SELECT known FROM checked) AS before,
        CASE WHEN count < prefix_count AND len(prefix) + 1 < (SELECT longest FROM {{ thresholds }}) THEN bitmap END
    FROM counted
    WHERE count >= needed
    LIMIT $max_itemsets
) AS following
