{#- What the first screen leads with. -#}

{#- A repeat is a rule whose last visit has an item of an earlier one. -#}
{% macro repeats(table, are_wanted=true) %}
SELECT * FROM {{ table }} AS rules
WHERE {{ "" if are_wanted else "NOT " }}{{ d.nest_overlaps("antecedent", "consequent") }}
{% endmacro %}

{#- The rules that more customers followed than reversed, beyond chance: a sign test, at 1 in 20 for all the rules.

    Everything comes before Christmas cake. So where a side has ten rules or more, their median log odds of coming in
    this order is put down to the calendar, and a rule must beat that.

    Reads: rules.
    Makes: the columns that it reads, with basketsql_strength.
    A row is one rule. -#}
{% macro in_order(rules) %}
WITH reversible AS (
    SELECT *, ln(({{ m.real("count") }} + 0.5) / (reverse_count + 0.5)) AS odds
    FROM {{ rules }} AS rules
    WHERE reverse_count IS NOT NULL
),
allowed AS (
    SELECT reversible.*, coalesce(of_antecedent, 0) + coalesce(of_consequent, 0) AS usual_odds
    FROM reversible
{% for side in ["antecedent", "consequent"] %}
    LEFT JOIN (
        SELECT {{ side }} AS side, greatest(0, {{ d.median("odds") }}) AS of_{{ side }}
        FROM reversible
        GROUP BY {{ side }}
        HAVING count(*) >= 10
    ) AS {{ side }}s ON {{ side }}s.side = {{ side }}
{% endfor %}
),
tested AS (
    SELECT *, count * ln(count / onward) + reverse_count * ln(greatest(reverse_count, 1) / turned) AS basketsql_strength
    FROM (
        SELECT
            *, (count + reverse_count) / (1 + exp(-usual_odds)) AS onward,
            (count + reverse_count) / (1 + exp(usual_odds)) AS turned
        FROM allowed
    ) AS expected
)
SELECT
    rule, antecedent, consequent, count, antecedent_count, reverse_count, support, confidence, lift, lift_low,
    basketsql_strength
FROM tested
WHERE count > onward AND basketsql_strength >= (SELECT ln(20 * {{ m.real("greatest(count(*), 1)") }}) FROM reversible)
{% endmacro %}
