{#- The rules whose confidence beats, by more than the margin, that of each simpler rule with the same
    consequent. Trying those with one item less first leaves few for trying `every` subset.

    Reads: rules, lattice.
    Makes: itemset, antecedent, consequent, segment, count, antecedent_count, consequent_count.
    A row is one rule. -#}
WITH removals AS (
    SELECT itemset, antecedent, rules.count, antecedent_count,
{% if every %}
        {% set most %}CASE WHEN {{ d.len("codes") }} > 2 THEN {{ m.full_mask("codes", less=1) }} ELSE 0 END{% endset %}
        codes, {{ d.each_number(1, most) }} AS mask
{% else %}
        {{ m.each_of_several("codes") }} AS code
{% endif %}
    FROM {{ rules }} AS rules
    JOIN {{ lattice }} AS left_side ON left_side.id = antecedent
),
marked AS (
    SELECT *, {{ m.fingerprint(m.chosen("codes", "mask"), salt) if every else m.item_hash("code", salt) }} AS removed
    FROM removals
),
beaten AS (
    SELECT itemset, antecedent
    FROM marked
    JOIN {{ lattice }} AS whole ON whole.id = {{ d.xor("itemset", "removed") }}
    JOIN {{ lattice }} AS simpler ON simpler.id = {{ d.xor("antecedent", "removed") }}
    WHERE ({{ m.big("marked.count") }} * simpler.count - {{ m.big("whole.count") }} * antecedent_count)
        * {{ margin.denominator }}
        <= {{ m.big("antecedent_count") }} * simpler.count * {{ margin.numerator }}
)
SELECT * FROM {{ rules }} AS rules
WHERE NOT EXISTS (SELECT 1 FROM beaten WHERE beaten.itemset = rules.itemset AND beaten.antecedent = rules.antecedent)
