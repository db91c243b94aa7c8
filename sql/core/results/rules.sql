{#- Reads: lattice, rules, segments, evidence.totals, rule_values, expected.
    Makes: the result table `rules`.
    A row is one rule. -#}
{% import "results/decoding.sql" as decode %}
{% import "results/measures.sql" as measure %}
{% set counts = ["rules.count", "antecedent_count", "consequent_count", "total"] %}
WITH used AS {{ d.MATERIALIZED }}(
    SELECT id, codes
    FROM {{ lattice }}
    WHERE id IN (SELECT {{ d.each(d.list("antecedent, consequent")) }} FROM {{ rules }})
),
sides AS {{ d.MATERIALIZED }}(
    {{ decode.decoded("used", "id", items, names, lookups, with_text=true) }}
)
SELECT
    {{ m.segment_columns(layout) }}
    md5(concat({{ m.segment_tokens(layout) }}'|', x.tokens, '|', y.tokens)) AS rule_id,
    x.text || ' => ' || y.text AS rule,
    x.items AS antecedent,
    y.items AS consequent,
    rules.count,
    antecedent_count,
    consequent_count,
    total AS total_baskets,
    {{ m.real("rules.count") }} / total AS support,
    {{ m.real("rules.count") }} / antecedent_count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low,
    ({{ m.real("rules.count") }} * total - {{ m.real("antecedent_count") }} * consequent_count) / total
        / total AS leverage,
    CASE
        WHEN consequent_count = total THEN NULL
        WHEN rules.count = antecedent_count THEN {{ m.real("'Infinity'") }}
        ELSE {{ m.real("total - consequent_count") }} * antecedent_count
            / ({{ m.real("antecedent_count - rules.count") }} * total)
    END AS conviction
{% if options.customer %}
    , customers
{% endif %}
{% if options.value %}
    {% set type = m.type_of_sum(layout.value_column) %}
    {% for name in ["consequent_value", "rule_value", "basket_value"] %}
        {% set sum = name if facts.amounts else "basket_value" if facts.basket_values else m.real("NULL") %}
    , {% if type %}CAST({{ sum }} AS {{ type }}){% else %}{{ sum }}{% endif %} AS {{ name }}
    {% endfor %}
{% endif %}
{% for name in options.ordered_measures %}
    , {{ measure[name](*counts) }} AS {{ sql(name) }}
{% endfor %}
{% if for_findings %}
    , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
{% endif %}
FROM {{ rules }} AS rules
JOIN sides AS x ON x.id = rules.antecedent
JOIN sides AS y ON y.id = rules.consequent
JOIN {{ segments }} AS segments ON segments.segment = rules.segment
{% if evidence %}
JOIN {{ evidence.totals }} AS evidence ON evidence.itemset = rules.itemset
{% endif %}
{% if facts.amounts %}
JOIN {{ rule_values }} AS rule_values
    ON rule_values.itemset = rules.itemset AND rule_values.consequent = rules.consequent
{% endif %}
{% if expected %}
LEFT JOIN (SELECT id, expected FROM {{ expected }} AS tested) AS expectations ON expectations.id = rules.itemset
{% endif %}
