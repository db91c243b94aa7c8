SELECT segment_{{ layout.segments }} AS period, sum(total) AS baskets FROM {{ segments }} GROUP BY 1
