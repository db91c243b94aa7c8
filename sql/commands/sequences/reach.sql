{#- The elements that could come next after each sequence. Where only min_gap limits that, the earliest
    end reaches them all. Where several ends reach one, the furthest horizon counts.

    Reads: ends, elements.
    Makes: id, element, horizon.
    A row is a sequence and an element that could follow it. -#}
{% import "sequences/steps.sql" as sequence %}
{% if is_bounded %}
SELECT id, element, max(horizon) AS horizon
FROM (
    SELECT id, unnest(range(first_next, least(last_next, ends.horizon) + 1)) AS element, ends.horizon
    FROM {{ ends }} AS ends
    JOIN {{ elements }} USING (element)
) AS reached
GROUP BY id, element
{% else %}
SELECT id, unnest(range(first_next, last_next + 1)) AS element, horizon
FROM ({{ sequence.earliest(ends, elements, has_min_gap) }}) AS earliest
JOIN {{ elements }} USING (element)
{% endif %}
