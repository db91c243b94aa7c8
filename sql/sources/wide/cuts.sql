{#- Where a numeric column is cut: its least value, then the top of each quantile. No rows if it has too
    few distinct values to need cutting. -#}
WITH counted_values AS (
    SELECT cell_{{ place }} AS value, count(*) AS times
    FROM {{ rows }} AS rows
    WHERE cell_{{ place }} IS NOT NULL
    GROUP BY 1
),
ranked AS (
    SELECT
        value, times, sum(times) OVER (ORDER BY value ASC) AS upto, sum(times) OVER () AS total,
        count(*) OVER () AS kinds
    FROM counted_values
),
judged AS (
    {% set with_it %}upto * {{ bins }}{% endset %}
    {% set without_it %}(upto - times) * {{ bins }}{% endset %}
    SELECT *, {{ d.div(with_it, "total") }} > {{ d.div(without_it, "total") }} AS is_top FROM ranked
)
SELECT {{ d.text("value") }} AS written, is_top
FROM judged
WHERE kinds > {{ bins }} AND (is_top OR upto = times)
ORDER BY value ASC
