{#- The rules for a page, taking turns among segments so that each shows its best. -#}
{% import "page/segment_columns.sql" as page %}
SELECT * FROM (
    SELECT
        {{ page.keys(by, "rules") }}rule, rules.count, support, confidence, lift, lift_low,
        {% for name in extras %}{{ m.real(name | identifier) }} AS {{ name | identifier }}, {% endfor +%}
        row_number() OVER (
            {{ page.within(by, "rules") }} ORDER BY lift_low DESC, rules.count DESC, rule_id ASC
        ) AS place
    FROM {{ rules }} AS rules
) AS ranked
ORDER BY place ASC, lift_low DESC, {{ page.in_order(by) }}rule ASC
LIMIT {{ limit }}
