{#- The first and the last line, and how they differ from the others; and the first line that may be a comment. -#}
{% import "files/cell_text.sql" as cell %}
WITH ends AS (
    SELECT
        (SELECT item FROM {{ lines }} WHERE line = 1) AS first,
        (SELECT item FROM {{ lines }} WHERE line = {{ lines.rows }}) AS last
),
judged AS (
    SELECT line, item, regexp_full_match(array_to_string(item, ' '), '[-\d. ]+') AS is_numbers FROM {{ lines }}
),
cells AS (
    SELECT line, unnest(item) AS cell FROM {{ lines }}
)
SELECT
    first,
    last,
    EXISTS (FROM cells WHERE line > 1 AND cell IN (SELECT unnest(first) FROM ends)) AS first_recurs,
    EXISTS (FROM cells WHERE line < {{ lines.rows }} AND cell = (SELECT last[1] FROM ends)) AS last_recurs,
{% if is_short %}
    NOT EXISTS (SELECT cell FROM cells WHERE line > 1 GROUP BY cell HAVING count(*) = 1) AS others_recur,
{% endif %}
    coalesce(
        -- A sign that is joined to its word may start an item, but then it does so further down as well.
        CASE WHEN regexp_matches(first[1], '^(#|%|//)') AND (
            SELECT min(line) FILTER (NOT prefix(item[1], left(first[1], 1)))
                > max(line) FILTER (contains(array_to_string(item, ' '), left(first[1], 1)))
            FROM {{ lines }}
        ) THEN first END,
        (SELECT arg_min(item, line) FROM {{ lines }} WHERE {{ cell.is_comment("item") }})
    ) AS comment,
    others.*
FROM ends, (
    SELECT
        bool_and(is_numbers OR line IN (1, {{ lines.rows }}))
            AND count_if(is_numbers) * 2 > count(*) AS others_are_numbers,
        count(*) > 4 AND min(TRY_CAST(item[1] AS INTEGER) - line) = max(
            coalesce(TRY_CAST(item[1] AS INTEGER), 1e10) - line
        )
            AS are_numbered
    FROM judged
) AS others
