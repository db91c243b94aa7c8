{#- An item that every basket of an itemset holds changes no count there or below, so it is set aside as
    an extra, and put back in every combination at the end. Extras are handed down from the prefix.

    count(12) = count(123) = count(124)   ->   12 has the extras [3, 4] -#}
WITH own AS (
{% if next %}
    SELECT prefix AS itemset, list(item_{{ k + 1 }}) AS extras FROM {{ next }} WHERE is_implied GROUP BY prefix
{% else %}
    SELECT 0 AS itemset, CAST([] AS INTEGER[]) AS extras WHERE false
{% endif %}
)
SELECT
    level.itemset, segment, [{{ m.numbered("item", k) }}] AS codes, count,
    list_concat(own.extras, {{ "above.extras" if above else "[]" }}) AS extras
FROM (SELECT * FROM {{ level }} AS level WHERE NOT is_implied AND min_count IS NOT NULL) AS level
LEFT JOIN own USING (itemset)
{% if above %}
LEFT JOIN (SELECT itemset, extras FROM {{ above }} WHERE len(extras) > 0) AS above ON above.itemset = level.prefix
{% endif %}
