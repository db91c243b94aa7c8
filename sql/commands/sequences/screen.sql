{#- What the first screen leads with. -#}

{#- A repeat is a rule whose last visit has an item of an earlier one. -#}
{% macro repeats(table, are_wanted=true) %}
SELECT * FROM {{ table }} WHERE {{ "" if are_wanted else "NOT " }}list_has_any(flatten(antecedent), consequent)
{% endmacro %}

{#- The rules that more customers followed than reversed, beyond chance: a sign test, corrected for all the rules.

    Everything comes before Christmas cake. So where a side has ten rules or more, their median log odds of coming in
    this order is put down to the calendar, and a rule must beat that.

    Reads: rules.
    Makes: the columns that it reads, with basketsql_strength.
    A row is one rule. -#}
{% macro in_order(rules) %}
WITH allowed AS (
    SELECT
        *,
        ln((count + 0.5) / (reverse_count + 0.5)) AS odds,
{% for side in ["antecedent", "consequent"] %}
        {% set same %}OVER (PARTITION BY {{ side }}){% endset %}
        if(count(*) {{ same }} >= 10, greatest(0, median(odds) {{ same }}), 0){{ " +" if loop.first else "" }}
{% endfor %}
            AS usual_odds,
        count(*) OVER () AS tests
    FROM {{ rules }}
    WHERE reverse_count IS NOT NULL
),
tested AS (
    SELECT
        *,
        (count + reverse_count) / (1 + exp(-usual_odds)) AS forward,
        (count + reverse_count) / (1 + exp(usual_odds)) AS backward,
        count * ln(count / forward) + reverse_count * ln(greatest(reverse_count, 1) / backward) AS basketsql_strength
    FROM allowed
)
SELECT * EXCLUDE (odds, usual_odds, tests, forward, backward)
FROM tested
WHERE count > forward AND basketsql_strength >= ln(tests / 0.05)
{% endmacro %}
