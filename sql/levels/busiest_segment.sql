{#- The segment to blame for a refusal: the one with the most itemsets in a table. -#}
SELECT {{ range(1, layout.segments + 1) | each("CAST(segment_{} AS VARCHAR)") | joined }}
FROM {{ segments }}
WHERE segment = (
    SELECT segment FROM {{ itemsets }} AS itemsets
    GROUP BY segment
    ORDER BY {{ {"rows": "count(*)", "extras": "sum(pow(2, least(len(extras), 900)))", "itemsets": "sum(itemsets)"}[weigh] }} DESC, segment
    LIMIT 1
)
