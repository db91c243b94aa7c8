{#- The rules' sides, an item to a row, for tools that cannot read lists.

    Reads: rules, names.
    Makes: the result table `rule_items`.
    A row is one item of one rule. -#}
{% set by %}{% for name in layout.segment_names %}sides.{{ name | identifier }}, {% endfor %}{% endset %}
SELECT {{ by }}sides.rule_id, sides.side, sides.item, names.label
FROM (
{% for side in ["antecedent", "consequent"] %}
    SELECT {{ by }}rule_id, {{ side | literal }} AS side, {{ d.each(side) }} AS item FROM {{ rules }} AS sides
    {{ "" if loop.last else "UNION ALL" }}
{% endfor %}
) AS sides
JOIN {{ names }} AS names ON names.item = sides.item
