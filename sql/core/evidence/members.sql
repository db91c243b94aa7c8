{#- The items of each itemset that can make a rule. Stored, so that the planner knows how many they are.

    Reads: wanted, rules.
    Makes: member, id, itemset, code.
    A row is one item of one itemset. -#}
SELECT CAST({{ d.row_id("id, code") }} AS INTEGER) AS member, *
FROM (
    SELECT id, itemset, {{ d.each("codes") }} AS code
    FROM {{ wanted }}
    WHERE {{ d.len("codes") }} > 1 AND id BETWEEN {{ first }} AND {{ last }}
{% if rules %}
        AND itemset IN (SELECT itemset FROM {{ rules }} AS rules)
{% endif %}
) AS members
