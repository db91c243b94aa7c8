{#- The elements that could come next after each sequence. Where only min_gap limits that, the earliest
    end reaches them all. Where several ends reach one, the furthest horizon counts.

    Reads: ends, elements.
    Makes: id, element, horizon.
    A row is a sequence and an element that could follow it. -#}
{% import "sequences/steps.sql" as sequence %}
{% if is_bounded %}
SELECT id, element, max(horizon) AS horizon
FROM (
    SELECT id, horizon, {{ d.each_number("first_next", "last_next") }} AS element
    FROM (
        SELECT id, ends.horizon, first_next, least(last_next, ends.horizon) AS last_next
        FROM {{ ends }} AS ends
        JOIN {{ elements }} AS elements USING (element)
    ) AS bounded
) AS reached
GROUP BY id, element
{% else %}
SELECT id, {{ d.each_number("first_next", "last_next") }} AS element, last_next AS horizon
FROM ({{ sequence.earliest(ends, elements, has_min_gap) }}) AS earliest
{% endif %}
