{#- What a first screen leads with. These read result tables, so they work on published ones too. -#}

{#- At most two findings of a theme. One that several segments share is shown once, where it ranks highest.
    With `apart`, a distinctive one is shown for each of its segments, and stands out by how far it beats the rest. -#}
{% macro findings(findings, by, columns, apart) %}
{% set segment %}{% for name in by %}{{ name | identifier }}, {% endfor %}{% endset %}
{% set special = "is_distinctive" if apart else "false" %}
SELECT
    {{ segment }}rank, rule, {{ columns | map("identifier") | joined }}, {{ special }} AS basketsql_is_distinctive,
{% if apart %}
    {% set usual = "expected * greatest(elsewhere_lift, 1)" %}
    CASE WHEN is_distinctive THEN {{ m.log_ratio("count", usual) }} - count + {{ usual }} END
{% else %}
    0
{% endif %}
        AS basketsql_strength
FROM (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY {{ segment }}theme ORDER BY {{ "is_distinctive DESC, " if apart else "" }}rank ASC
        ) AS basketsql_in_theme,
        row_number() OVER (
            PARTITION BY items ORDER BY {{ "is_distinctive DESC, " if apart else "" }}rank ASC, count DESC, rule_id ASC
        ) AS basketsql_version
{% if "in_segments" in columns %}
        , count(*) OVER (PARTITION BY items) AS in_segments
{% endif %}
    FROM {{ findings }} AS findings
) AS placed
WHERE (theme IS NULL OR basketsql_in_theme <= 2) AND (basketsql_version = 1 OR {{ special }})
{% endmacro %}

{% macro distinctive(rows) %}
SELECT count(*) AS shown FROM {{ rows }} AS rows WHERE basketsql_is_distinctive
{% endmacro %}

{#- An item that comes in large baskets has a high lift with everything. So a companion stands out by how far its
    count is above what the item's median lift would give, as a log of the likelihood ratio. -#}
{% macro companions(pairs, by) %}
{% set own %}PARTITION BY {% for name in by %}{{ name | identifier }}, {% endfor %}item{% endset %}
SELECT
    *,
    CASE WHEN lift > basketsql_usual THEN count * (ln(lift / basketsql_usual) - 1 + basketsql_usual / lift) ELSE 0 END
        AS basketsql_strength
FROM (
    SELECT
        *, greatest(1, max(CASE WHEN basketsql_share <= 0.5 THEN lift ELSE 1 END) OVER ({{ own }})) AS basketsql_usual
    FROM (
        SELECT *, cume_dist() OVER ({{ own }} ORDER BY lift ASC) AS basketsql_share FROM {{ pairs }} AS pairs
    ) AS ranked
) AS with_usual
{% endmacro %}

{#- A repeat is a rule whose last visit has an item of an earlier one. -#}
{% macro sequence_rules(rules, are_repeats) %}
SELECT * FROM {{ rules }} WHERE {{ "" if are_repeats else "NOT " }}list_has_any(flatten(antecedent), consequent)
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

{#- The best sellers, each with the start of its list. -#}
{% macro related(related, items) %}
{% set named %}(SELECT item, count, {{ m.printed_name() }} AS name FROM {{ items }} AS items){% endset %}
SELECT name AS item, named.count AS baskets, {{ range(1, 4) | each("pick_{}") | joined }}
FROM {{ named }} AS named
JOIN (
    SELECT related.item AS owner
    {% for rank in range(1, 4) %}
        , coalesce(max(name) FILTER (WHERE rank = {{ rank }}), '') AS pick_{{ rank }}
    {% endfor %}
    FROM {{ related }} AS related
    JOIN {{ named }} AS others ON others.item = related.other
    WHERE rank <= 3
    GROUP BY related.item
) AS picks ON owner = named.item
{% endmacro %}
