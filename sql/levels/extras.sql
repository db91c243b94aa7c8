{#- An item that every basket of an itemset holds changes no count there or below, so it is set aside as
    an extra, and put back in every combination at the end. Extras are handed down from the prefix.

    count(12) = count(123) = count(124)   ->   12 has the extras [3, 4] -#}
SELECT
    level.itemset, segment, {{ d.list(m.numbered("item", k)) }} AS codes, count,
    {{ d.concat("coalesce(own.extras, {})".fill(d.no_numbers()) if next else d.no_numbers(), "coalesce(above.extras, {})".fill(d.no_numbers()) if above else d.no_numbers()) }} AS extras
FROM (SELECT * FROM {{ level }} WHERE NOT is_implied AND min_count IS NOT NULL) AS level
{% if next %}
LEFT JOIN (
    SELECT prefix, {{ d.gather("item_{}".fill(k + 1)) }} AS extras FROM {{ next }} WHERE is_implied GROUP BY prefix
) AS own ON own.prefix = level.itemset
{% endif %}
{% if above %}
LEFT JOIN (SELECT itemset, extras FROM {{ above }} WHERE {{ d.len("extras") }} > 0) AS above ON above.itemset = level.prefix
{% endif %}
