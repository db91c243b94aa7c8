{#- When each finding's baskets were bought. Weeks start on Monday, and baskets with no day are left out. -#}

{#- Reads: occurrences, places, wanted.
    Makes: itemset, week, count.
    A row is one itemset of several items in one week. -#}
{% macro weekly(occurrences, places, wanted) %}
SELECT itemset, week, count
FROM (
    SELECT id, {{ d.int_div("day_number", 7) }} AS week, count(*) AS count
    FROM {{ occurrences }}
    JOIN {{ places }} USING (basket)
    WHERE day_number IS NOT NULL AND id IN (SELECT id FROM {{ wanted }} WHERE {{ d.len("codes") }} > 1)
    GROUP BY 1, 2
) AS counted
JOIN {{ wanted }} USING (id)
{% endmacro %}

{#- Any finding could have peaked in any week, and the test answers for all those chances.

    Reads: weekly, findings, places.
    Makes: itemset, peak_start, peak_share, is_seasonal.
    A row is one finding. -#}
{% macro peaks(weekly, findings, places, calendar, significance) %}
{% set four_weeks = "ORDER BY week ASC RANGE BETWEEN CURRENT ROW AND 3 FOLLOWING" %}
WITH of_findings AS (
    SELECT *, row_number() OVER (PARTITION BY itemset ORDER BY inside DESC, week ASC) AS place
    FROM (
        SELECT
            itemset, week, {{ m.real("sum(count) OVER (PARTITION BY itemset " ~ four_weeks ~ ")") }} AS inside,
            {{ m.real("sum(count) OVER (PARTITION BY itemset)") }} AS dated
        FROM {{ weekly }}
        WHERE itemset IN (SELECT itemset FROM {{ findings }})
    ) AS summed
),
of_all AS (
    SELECT
        segment, week,
        {{ m.real("sum(count) OVER (PARTITION BY segment " ~ four_weeks ~ ")") }}
            / sum(count) OVER (PARTITION BY segment) AS usual
    FROM (
        SELECT segment, {{ d.int_div("day_number", 7) }} AS week, count(*) AS count FROM {{ places }}
        WHERE day_number IS NOT NULL
        GROUP BY 1, 2
    ) AS counted
)
SELECT
    itemset, {{ m.date_of("7 * week") }} AS peak_start, inside / dated AS peak_share,
{% if calendar.length >= 26 * 7 %}
    inside > 3 * dated * usual AND (
        {{ m.log_ratio("inside", "dated * usual") }}
        + {{ m.log_ratio("dated - inside", "dated * (1 - usual)") }}
    ) / alike >= ln(
        {{ m.real(findings.rows * (calendar.length // 7)) }}
            * {{ significance.denominator }} / {{ significance.numerator }}
    )
{% else %}
    CAST(NULL AS BOOLEAN)
{% endif %}
        AS is_seasonal
FROM of_findings
JOIN (SELECT itemset, segment, alike FROM {{ findings }}) AS findings USING (itemset)
JOIN of_all USING (segment, week)
WHERE place = 1
{% endmacro %}

{% macro total(seasons) %}
SELECT count(*) FILTER (WHERE is_seasonal) AS seasonal FROM {{ seasons }}
{% endmacro %}
