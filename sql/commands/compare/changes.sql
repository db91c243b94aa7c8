{#- Each rule's figures in both periods, and what changed.

    An item can grow more popular in several ways, and each leaves one measure of the 2 x 2 table as it
    was: its buyers buy it more often (the lift), anyone adds it (the lift of its absence), or everyone's
    odds of buying it rise (the odds ratio). z is the weakest of their four changes, each in standard
    errors, and 0 if they disagree. So it is large only where popularity cannot be the explanation.

    z and growth_z are divided by the root of `alike`, and must pass `bar` to be a change.

    Reads: rules, counted, segments, names, alike.
    Makes: the result table `changes`.
    A row is one rule. -#}
{% import "results/measures.sql" as measure %}
{% import "compare/growth.sql" as growth %}
{% set periods, half = ["before", "after"], m.real("0.5") %}
{% set four = "of_lift, of_no_right, of_no_left, of_odds" %}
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
WITH sides AS {{ d.MATERIALIZED }}(
    SELECT
        itemset, in_before, in_after, {{ d.gather_by("item", "item_id") }} AS items,
        {{ d.join(d.gather_by("name", "item_id"), "', '") }} AS text
    FROM (SELECT itemset, in_before, in_after, {{ d.each("ids") }} AS item_id FROM {{ counted }}) AS members
    JOIN {{ d.smaller_side(names) }} AS names USING (item_id)
    GROUP BY itemset, in_before, in_after
),
tables AS (
    SELECT
        w.pair, w.is_finding, a.items AS left_items, c.items AS right_items, a.text || ' => ' || c.text AS rule,
{% for p in periods %}
        -- The four cells, each with half a basket added so that none is 0.
        w.n_{{ p }}, w.in_{{ p }} AS count_{{ p }}, a.in_{{ p }} AS a_{{ p }}, c.in_{{ p }} AS c_{{ p }},
        w.in_{{ p }} + {{ half }} AS both_{{ p }},
        a.in_{{ p }} - w.in_{{ p }} + {{ half }} AS left_{{ p }},
        c.in_{{ p }} - w.in_{{ p }} + {{ half }} AS right_{{ p }},
        w.n_{{ p }} - a.in_{{ p }} - c.in_{{ p }} + w.in_{{ p }} + {{ half }} AS neither_{{ p }},
        {{ m.real("w.in_" ~ p) }} / nullif(w.n_{{ p }}, 0) AS support_{{ p }},
{% endfor %}
        {{ "alike" if alike else m.real(1) }} AS alike
    FROM {{ rules }} AS rules
    JOIN {{ counted }} AS w ON w.itemset = rules.itemset
    JOIN sides AS a ON a.itemset = rules.antecedent
    JOIN sides AS c ON c.itemset = rules.consequent
{% if alike %}
    JOIN {{ alike }} AS customers ON customers.itemset = rules.itemset
{% endif %}
),
measured AS (
    SELECT
        *,
        {{ lift_change("both", "left", "right") }} AS of_lift,
        -{{ lift_change("left", "both", "neither") }} AS of_no_right,
        -{{ lift_change("right", "neither", "both") }} AS of_no_left,
        (
            ln(both_after * neither_after / left_after / right_after)
                - ln(both_before * neither_before / left_before / right_before)
        ) / sqrt(0
{% for p in periods %}
            + 1 / both_{{ p }} + 1 / left_{{ p }} + 1 / right_{{ p }} + 1 / neither_{{ p }}
{% endfor %}
        ) AS of_odds
    FROM tables
    {{ d.ONCE_A_ROW }}
),
tested AS (
    SELECT
        *,
        -- A side that no basket holds, or every basket, has no association to measure.
        CASE WHEN true
{% for p in periods %}
            AND least(a_{{ p }}, c_{{ p }}) > 0 AND greatest(a_{{ p }}, c_{{ p }}) < n_{{ p }}
{% endfor %}
            THEN greatest(least({{ four }}), least(greatest({{ four }}), 0)) / sqrt(alike)
        END AS z,
        {{ growth.z() }} AS growth_z
    FROM measured
)
SELECT
{% for name in segment_names %}
    segments.segment_{{ loop.index }} AS {{ name | identifier }},
{% endfor %}
    left_items AS antecedent, right_items AS consequent, rule, count_before, count_after, support_before, support_after,
{% for p in periods %}
    {{ m.real("count_" ~ p) }} / nullif(a_{{ p }}, 0) AS confidence_{{ p }},
{% endfor %}
{% for p in periods %}
    {% set left %}nullif(a_{{ p }}, 0){% endset %}
    {% set right %}nullif(c_{{ p }}, 0){% endset %}
    {{ measure.lift("count_" ~ p, left, right, "tested.n_" ~ p) }} AS lift_{{ p }},
{% endfor %}
    z,
    {{ growth.ratio() }} AS growth, growth_z, {{ growth.change(bar, true) }} AS change,
    is_finding
FROM tested
JOIN (SELECT {{ m.leading("segment", segment_names | length) }}segment FROM {{ segments }}) AS segments
    ON segments.segment = tested.pair
