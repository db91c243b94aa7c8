{#- For each of several keys: how many rows repeat it, and how often two rows with one key agree on each column.
    Near 1, the key determines that column, as a receipt does its date and a product its name.

    Each row is paired with another of its key, picked as if at random. With `adjacent` it is paired only with the row
    just before it, if that has its key. -#}
{% import "advice/cells.sql" as cell %}
{% set values %}{% for key in keys %}{{ cell.together(key) }}{{ "" if loop.last else ", " }}{% endfor %}{% endset %}
WITH paired AS (
    SELECT
        place,
        line,
        lag(line) OVER (PARTITION BY place, value ORDER BY {{ "line" if adjacent else cell.SHUFFLED }}) AS other_line
    FROM (SELECT line, {{ d.each_placed(d.list(values), "value") }} FROM {{ sample }}) AS keyed
    WHERE value IS NOT NULL
)
SELECT
    place,
    count(*) AS repeats
{% for n in range(1, width + 1) %}
    , avg(CAST(one.cell_{{ n }} = other.cell_{{ n }} AS INTEGER)) AS cell_{{ n }}
{% endfor %}
FROM paired
JOIN {{ sample }} AS one ON one.line = paired.line
JOIN {{ sample }} AS other ON other.line = paired.other_line
{% if adjacent %}
WHERE paired.other_line = paired.line - 1
{% endif %}
GROUP BY place
