{#- The rows that a predicate cannot decide in the baskets that it picks; but none if it decides on two rows
    of one basket, since it then reads a column of the lines and not of the order. -#}
SELECT CASE WHEN max(decided) = 1 THEN sum(rows - decided) FILTER (WHERE picked > 0) END AS lost
FROM (
    SELECT count(*) AS rows, count(is_met) AS decided, count(*) FILTER (WHERE is_met) AS picked
    FROM (
        SELECT {% for key in keys %}{{ key.sql }} AS key_{{ loop.index }}, {% endfor %}{{ predicate }} AS is_met
        FROM {{ relation }}
    ) AS judged
    GROUP BY {{ m.numbered("key", keys | length) }}
) AS baskets
