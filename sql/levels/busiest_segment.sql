{#- The segment to blame for a refusal: the one with the most itemsets in a table. -#}
SELECT {% for n in range(1, layout.segments + 1) %}{{ d.text("segment_{}".fill(n)) }} AS segment_{{ n }}{{ "" if loop.last else ", " }}{% endfor +%}
FROM {{ segments }}
WHERE segment = (
    SELECT segment FROM {{ itemsets }} AS itemsets
    GROUP BY segment
    ORDER BY {{ {"rows": "count(*)", "extras": "sum(pow(2, least({}, 900)))".fill(d.len("extras")), "itemsets": "sum(itemsets)"}[weigh] }} DESC, segment ASC
    LIMIT 1
)
