{#- Each rule's figures in both periods, and z.

    An item can grow more popular in several ways, and each leaves one measure of the 2 x 2 table as it
    was: its buyers buy it more often (the lift), anyone adds it (the lift of its absence), or everyone's
    odds of buying it rise (the odds ratio). z is the weakest of their four changes, each in standard
    errors, and 0 if they disagree. So it is large only where popularity cannot be the explanation.

    Reads: itemsets, counts, segments, rules, lookups.
    Makes: the result table `changes`.
    A row is one rule. -#}
{% import "results/measures.sql" as measure %}
{% set periods = ["before", "after"] %}
{% macro log_lift(cell, row, column, p) -%}
ln(
    {{ cell }}_{{ p }} * (n_{{ p }} + 2) / ({{ cell }}_{{ p }} + {{ row }}_{{ p }})
        / ({{ cell }}_{{ p }} + {{ column }}_{{ p }})
)
{%- endmacro %}
{% macro variance(cell, row, column, p) -%}
{% set x = cell ~ "_" ~ p %}
{% set r %}({{ x }} + {{ row }}_{{ p }}){% endset %}
{% set c %}({{ x }} + {{ column }}_{{ p }}){% endset %}
1 / {{ x }} - 1 / {{ r }} - 1 / {{ c }} + 2 * {{ x }} / {{ r }} / {{ c }} - 1e0 / (n_{{ p }} + 2)
{%- endmacro %}
{% macro lift_change(cell, row, column) -%}
({{ log_lift(cell, row, column, "after") }} - {{ log_lift(cell, row, column, "before") }})
            / sqrt(
                greatest(
                    1e-300, {{ variance(cell, row, column, "after") }} + {{ variance(cell, row, column, "before") }}
                )
            )
{%- endmacro %}
WITH counts AS (
    SELECT
        pair, ids,
        coalesce(max(count) FILTER (WHERE period = 'before'), 0) AS in_before,
        coalesce(max(count) FILTER (WHERE period = 'after'), 0) AS in_after
    FROM {{ itemsets }}
    JOIN {{ counts }} USING (id)
    GROUP BY pair, ids
),
totals AS (
    SELECT
        pair,
        coalesce(max(total) FILTER (WHERE period = 'before'), 0) AS n_before,
        coalesce(max(total) FILTER (WHERE period = 'after'), 0) AS n_after
    FROM {{ segments }}
    GROUP BY pair
),
decoded AS MATERIALIZED (
    SELECT
        pair, antecedent, consequent, whole,
        list_select(items_by_id, antecedent) AS left_items,
        list_select(items_by_id, consequent) AS right_items,
        concat(
            array_to_string(list_select(names_by_id, antecedent), ', '), ' => ',
            array_to_string(list_select(names_by_id, consequent), ', ')
        ) AS rule
    FROM {{ rules }}, {{ lookups }}
),
tables AS (
    SELECT
        decoded.*,
    {% for p in periods %}
        -- The four cells, each with half a basket added so that none is 0.
        n_{{ p }}, w.in_{{ p }} AS count_{{ p }}, a.in_{{ p }} AS a_{{ p }}, c.in_{{ p }} AS c_{{ p }},
        w.in_{{ p }} + 0.5e0 AS both_{{ p }},
        a.in_{{ p }} - w.in_{{ p }} + 0.5e0 AS left_{{ p }},
        c.in_{{ p }} - w.in_{{ p }} + 0.5e0 AS right_{{ p }},
        n_{{ p }} - a.in_{{ p }} - c.in_{{ p }} + w.in_{{ p }} + 0.5e0 AS neither_{{ p }}{{ "" if loop.last else "," }}
    {% endfor %}
    FROM decoded
    JOIN totals USING (pair)
    JOIN counts AS w ON w.pair = decoded.pair AND w.ids = whole
    JOIN counts AS a ON a.pair = decoded.pair AND a.ids = antecedent
    JOIN counts AS c ON c.pair = decoded.pair AND c.ids = consequent
),
tested AS (
    SELECT *, [
        {{ lift_change("both", "left", "right") }},
        -{{ lift_change("left", "both", "neither") }},
        -{{ lift_change("right", "neither", "both") }},
        (
            ln(both_after * neither_after / left_after / right_after)
                - ln(both_before * neither_before / left_before / right_before)
        )
            / sqrt(
    {% for p in periods %}
                1 / both_{{ p }} + 1 / left_{{ p }} + 1 / right_{{ p }} + 1
                    / neither_{{ p }}{{ "" if loop.last else " +" }}
    {% endfor %}
            )
    ] AS changes
    FROM tables
)
SELECT
{% for name in layout.segment_names[:-1] %}
    segments.segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    left_items AS antecedent, right_items AS consequent, rule, count_before, count_after,
{% for p in periods %}
    CAST(count_{{ p }} AS DOUBLE) / nullif(n_{{ p }}, 0) AS support_{{ p }},
{% endfor %}
{% for p in periods %}
    CAST(count_{{ p }} AS DOUBLE) / nullif(a_{{ p }}, 0) AS confidence_{{ p }},
{% endfor %}
{% for p in periods %}
    {% set left %}nullif(a_{{ p }}, 0){% endset %}
    {% set right %}nullif(c_{{ p }}, 0){% endset %}
    {{ measure.lift("count_" ~ p, left, right, "n_" ~ p) }} AS lift_{{ p }},
{% endfor %}
    -- A side that no basket holds, or every basket, has no association to measure.
    CASE WHEN
{% for p in periods %}
        least(a_{{ p }}, c_{{ p }}) > 0 AND greatest(a_{{ p }}, c_{{ p }}) < n_{{ p }}{{ "" if loop.last else " AND" }}
{% endfor %}
        THEN greatest(list_min(changes), least(list_max(changes), 0))
    END AS z
FROM tested
JOIN {{ segments }} AS segments ON segments.segment = tested.pair
