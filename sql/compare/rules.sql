{#- The rules of either period, once each, with their sides as item ids.

    Reads: lattice, rules, segments, lookups.
    Makes: pair, antecedent, consequent, whole.
    A row is one rule of one segment. -#}
{% import "results/decoding.sql" as decode %}
WITH used AS MATERIALIZED (
    SELECT id, codes FROM {{ lattice }} WHERE id IN (SELECT unnest([antecedent, consequent]) FROM {{ rules }})
),
sides AS MATERIALIZED (
    SELECT id, {{ decode.ids("codes") }} AS ids FROM used, {{ lookups }}
)
SELECT DISTINCT pair, x.ids AS antecedent, y.ids AS consequent, {{ d.sorted("x.ids || y.ids") }} AS whole
FROM {{ rules }} AS rules
JOIN sides AS x ON x.id = rules.antecedent
JOIN sides AS y ON y.id = rules.consequent
JOIN {{ segments }} USING (segment)
