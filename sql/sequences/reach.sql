{#- The elements that could come next after each sequence. Where only min_gap limits that, the earliest
    end reaches them all. Where several ends reach one, the furthest horizon counts. -#}
SELECT id, element, {{ "max(horizon)" if is_bounded else "horizon" }} AS horizon
FROM (
    SELECT id, unnest(range(first_next, least(last_next, ends.horizon) + 1)) AS element, ends.horizon
    FROM (
{% if is_bounded %}
        SELECT * FROM {{ ends }} AS ends
{% else %}
        SELECT id, min(element) AS element, max(horizon) AS horizon FROM {{ ends }} AS ends GROUP BY id, customer
{% endif %}
    ) AS ends
    JOIN {{ elements }} USING (element)
) AS reached
{% if is_bounded %}
GROUP BY id, element
{% endif %}
