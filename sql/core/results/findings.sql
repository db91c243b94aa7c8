{#- Each finding as its rule, with what was expected of it.

    Reads: rules, findings, themes, elsewhere, seasons.
    Makes: the result table `findings`.
    A row is one finding. -#}
SELECT
{% for name in layout.segment_names %}
    rules.{{ name | identifier }} AS {{ segment_names[loop.index0] | identifier }},
{% endfor %}
    findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
    {{ d.sorted(d.concat("rules.antecedent", "rules.consequent")) }} AS items,
    findings.expected,
    rules.count / findings.expected AS adjusted_lift,
    rules.count - findings.expected AS excess,
    -- A DOUBLE cannot hold a much smaller number.
    exp(greatest(findings.log_p, -700)) AS p_value,
    themes.theme
{% if options.customer %}
    , rules.customers
{% endif %}
{% if options.value %}
    , (rules.count - findings.expected) * {{ m.real("consequent_value") }} / rules.count AS excess_value
{% endif %}
{% if options.by %}
    , {{ "elsewhere.elsewhere_lift" if elsewhere else m.real("NULL") }} AS elsewhere_lift
    , {{ "elsewhere.is_distinctive" if elsewhere else "false" }} AS is_distinctive
{% endif %}
{% if options.time and seasons %}
    , seasons.peak_start, seasons.peak_share, seasons.is_seasonal
{% elif options.time %}
    , CAST(NULL AS DATE) AS peak_start, {{ m.real("NULL") }} AS peak_share, CAST(NULL AS BOOLEAN) AS is_seasonal
{% endif %}
FROM {{ rules }} AS rules
JOIN {{ findings }} AS findings
    ON {{ "findings.itemset = rules.basketsql_itemset" if has_any else "false" }}
LEFT JOIN {{ themes }} AS themes ON themes.itemset = findings.itemset
{% if elsewhere %}
JOIN {{ elsewhere }} AS elsewhere ON elsewhere.itemset = findings.itemset
{% endif %}
{% if seasons %}
LEFT JOIN {{ seasons }} AS seasons ON seasons.itemset = findings.itemset
{% endif %}
