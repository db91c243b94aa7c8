{#- An item that every basket of an itemset holds changes no count there or below, so it is set aside as
    an extra, and put back in every combination at the end. Extras are handed down from the prefix.

    count(12) = count(123) = count(124)   ->   12 has the extras [3, 4]

    Reads: level, next, above.
    Makes: itemset, segment, codes, count, extras.
    A row is an itemset, and every itemset that its extras add to it. -#}
SELECT
    level.itemset, segment, {{ d.list(m.numbered("item", k)) }} AS codes, count,
    {% set own = m.or_no_numbers("own.extras") if next else d.no_numbers() %}
    {% set handed_down = m.or_no_numbers("above.extras") if above else d.no_numbers() %}
    {{ d.concat(own, handed_down) }} AS extras
FROM (SELECT * FROM {{ level }} WHERE NOT is_implied AND min_count IS NOT NULL) AS level
{% if next %}
LEFT JOIN (
    SELECT prefix, {{ d.gather("item_" ~ (k + 1)) }} AS extras FROM {{ next }} WHERE is_implied GROUP BY prefix
) AS own ON own.prefix = level.itemset
{% endif %}
{% if above %}
LEFT JOIN (
    SELECT itemset, extras FROM {{ above }} WHERE {{ d.len("extras") }} > 0
) AS above ON above.itemset = level.prefix
{% endif %}
