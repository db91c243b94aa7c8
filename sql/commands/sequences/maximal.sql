{#- Drops the sequences that lie inside another. -#}
{% import "sequences/steps.sql" as sequence %}

{#- Reads: level.
    Makes: steps, count.
    A row is one sequence of any length. -#}
{% macro all_levels(levels) %}
{% for level in levels %}
SELECT steps, count FROM {{ level }}{{ "" if loop.last else " UNION ALL" }}
{% endfor %}
{% endmacro %}

{#- Every sequence that is one item shorter than one of these.

    Reads: level.
    Makes: steps, count.
    A row is a sequence, with the count of one that holds it. -#}
{% macro shortened(level) %}
SELECT DISTINCT {{ sequence.without("steps", "place") }} AS steps, count
FROM (SELECT steps, count, {{ d.each_number(1, d.len("steps")) }} AS place FROM {{ level }}) AS removals
{% endmacro %}

{#- Reads: level, covered.
    Makes: id, prefix, step, steps, count.
    A row is one sequence that is inside no other. -#}
{% macro uncovered(level, covered, is_closed) %}
SELECT * FROM {{ level }} AS own
WHERE NOT EXISTS (
    SELECT 1 FROM {{ covered }} AS covered
    WHERE covered.steps = own.steps{{ " AND covered.count = own.count" if is_closed else "" }}
)
{% endmacro %}
