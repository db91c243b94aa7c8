{% import "results/decoding.sql" as decode %}
{% import "results/measures.sql" as measure %}
{% set counts = ["rules.count", "antecedent_count", "consequent_count", "total"] %}
WITH used AS MATERIALIZED (
    SELECT id, codes FROM {{ lattice }} WHERE id IN (SELECT unnest([antecedent, consequent]) FROM {{ rules }})
),
sides AS MATERIALIZED (
    SELECT
        id, codes,
        list_select(items_by_id, ids) AS items,
        array_to_string(list_select(names_by_id, ids), ', ') AS text,
        array_to_string(list_select(tokens_by_id, ids), '') AS tokens
    FROM (SELECT *, {{ decode.ids("codes") }} AS ids FROM used, {{ lookups }}) AS sorted
)
SELECT
    {{ m.segment_columns(layout) }}
    md5(concat({% for n in range(1, layout.segments + 1) %}{{ decode.token("segment_{}".fill(n)) }}, {% endfor %}'|', x.tokens, '|', y.tokens)) AS rule_id,
    concat(x.text, ' => ', y.text) AS rule,
    x.items AS antecedent,
    y.items AS consequent,
    rules.count,
    antecedent_count,
    consequent_count,
    total AS total_baskets,
    rules.count / total AS support,
    rules.count / antecedent_count AS confidence,
    {{ measure.lift(*counts) }} AS lift,
    {{ measure.lift_low(*counts) }} AS lift_low,
    (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total / total AS leverage,
    CASE
        WHEN consequent_count = total THEN NULL
        WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
        ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
    END AS conviction
{% if options.customer %}
    , customers
{% endif %}
{% if options.value %}
    {% set type = {"integer": "BIGINT", "float": "DOUBLE", "text": "DOUBLE"}.get(layout.value_column.kind) %}
    {% set sums = {
        "consequent_value": "list_sum([each.value FOR each IN amounts IF list_contains(y.codes, each.code)])",
        "rule_value": "list_sum([each.value FOR each IN amounts])",
        "basket_value": "basket_value",
    } %}
    {% for name, sum in sums.items() %}
        {% set sum = sum if ledger.amounts else "basket_value" if ledger.takings else "CAST(NULL AS DOUBLE)" %}
    , {{ "CAST({} AS {})".fill(sum, type) if type else sum }} AS {{ name }}
    {% endfor %}
{% endif %}
{% for name in ["adjusted_lift", "jaccard", "cosine", "kulczynski", "certainty", "zhang", "odds_ratio", "chi_square"] if name in options.measures %}
    , {{ measure.optional(name, *counts) if expected or name != "adjusted_lift" else "CAST(NULL AS DOUBLE)" }} AS {{ name }}
{% endfor %}
FROM {{ rules }} AS rules
JOIN sides AS x ON x.id = rules.antecedent
JOIN sides AS y ON y.id = rules.consequent
JOIN {{ segments }} AS segments ON segments.segment = rules.segment
{% if evidence %}
JOIN {{ evidence }} AS evidence ON evidence.itemset = rules.itemset
{% endif %}
{% if expected %}
LEFT JOIN {{ expected }} AS expectations ON expectations.itemset = rules.itemset
{% endif %}
