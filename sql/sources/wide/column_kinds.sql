{#- For each item column that holds anything: how many of its cells are words, and not numbers or dates; how
    many are not written as 7.0; and one that only pads its row. -#}
{% import "wide/cells.sql" as words %}
{% set texts -%}
{% for cell in cells %}{{ d.text("cell_" ~ cell.place) }}{{ "" if loop.last else ", " }}{% endfor %}
{%- endset %}
SELECT
    place,
    count(*) FILTER (WHERE NOT is_padding AND translate(written, '0123456789.,:/- ', '') <> '') AS words,
    count(*) FILTER (
        WHERE NOT is_padding AND NOT (written LIKE '%.0' AND translate(written, '0123456789', '') = '.')
    ) AS plain,
    min(written) FILTER (WHERE is_padding) AS padding
FROM (
    SELECT place, written, written IN ({{ words.PADDING }}) AS is_padding
    FROM (
        SELECT {{ d.each_placed("texts", "written") }}
        FROM (SELECT {{ d.list(texts) }} AS texts FROM {{ rows }} AS rows) AS listed
    ) AS cells
    WHERE written <> ''
) AS filled
GROUP BY place
