{#- Keys that cut the baskets into about equal parts, judged on one basket in `every`. -#}
SELECT CAST(bound AS VARCHAR) AS written, typeof(bound) AS type
FROM (
    SELECT
        unnest(quantile_disc(key_1, [
        {% for n in range(1, parts) %}
            {{ n }}e0 / {{ parts }}{{ "" if loop.last else "," }}
        {% endfor %}
        ])) AS bound
    FROM {{ layout.rows }} AS rows
    WHERE hash(key_1) % {{ every }} = 0
) AS quantiles
WHERE bound IS NOT NULL
GROUP BY bound
ORDER BY bound ASC
