{#- Spark writes a WITH query out again wherever it is read, so a level that reads the last one ten times
    never finishes planning. Here each reads it once, as in AprioriTid: a row is a frequent itemset in one
    basket. Joining pairs the last items of those with one prefix, and a window counts. -#}
SELECT * FROM (
    SELECT *, count(*) OVER (PARTITION BY codes) AS count
    FROM (
{% if k == 1 %}
        SELECT DISTINCT
            struct({{ m.numbered("key", layout.keys) }}) AS basket, segment, array(code) AS codes,
            needed_as_head AS min_count
        FROM {{ layout.entries }} AS entries
        JOIN {{ codes }} AS codes ON codes.item = entries.item{{ m.and_same_segment(layout, "codes", "entries") }}
{% else %}
        SELECT basket, segment, concat(prefix, array(first, second)) AS codes, min_count
        FROM (
            SELECT
                basket, segment, slice(codes, 1, {{ k - 2 }}) AS prefix, min_count,
                collect_list(element_at(codes, -1)) AS lasts
            FROM {{ occurrences }}
            GROUP BY 1, 2, 3, 4
        ) AS siblings
        LATERAL VIEW explode(lasts) AS first
        LATERAL VIEW explode(filter(lasts, last -> last > first)) AS second
{% endif %}
    ) AS joined
) AS counted
WHERE count >= min_count
