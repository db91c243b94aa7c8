{#- Each finding as its rule, with what was expected of it. It is known by its segment and its items, since which of
    its rules is the most telling can change from run to run.

    Reads: rules, findings, items, names, themes, elsewhere, seasons.
    Makes: the result table `findings`.
    A row is one finding. -#}
WITH spelled AS (
    SELECT itemset, {{ d.join(d.gather_by(m.token("item_text"), "item_text"), "''") }} AS tokens
    FROM (SELECT itemset, {{ d.each("codes") }} AS code FROM {{ findings }} AS findings) AS members
    JOIN (SELECT code, item_id FROM {{ items }}) AS ids USING (code)
    JOIN {{ names }} AS names USING (item_id)
    GROUP BY itemset
)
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
    exp(greatest(findings.log_p, -700)) AS p_value
{% if themes %}
    , themes.theme
{% endif %}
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
    {% set segments = layout.segment_names | map("identifier") | each("rules.{}") %}
    , md5(concat({{ m.segment_tokens(layout, segments) }}'|', spelled.tokens)) AS finding_id
{% for name in ["antecedent_text", "consequent_text"] %}
    , {{ name if has_any else "rule" }} AS {{ name }}
{% endfor %}
FROM {{ rules }} AS rules
JOIN {{ findings }} AS findings
    ON {{ "findings.itemset = rules.basketsql_itemset" if has_any else "false" }}
JOIN spelled ON spelled.itemset = findings.itemset
{% if themes %}
LEFT JOIN {{ themes }} AS themes ON themes.itemset = findings.itemset
{% endif %}
{% if elsewhere %}
JOIN {{ elsewhere }} AS elsewhere ON elsewhere.itemset = findings.itemset
{% endif %}
{% if seasons %}
LEFT JOIN {{ seasons }} AS seasons ON seasons.itemset = findings.itemset
{% endif %}
