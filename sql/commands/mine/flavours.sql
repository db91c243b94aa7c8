{#- Whether the leading findings merely pair kinds of one thing, such as two flavours of a yoghurt. -#}

{#- The first rows hold most of the items that lead.

    Reads: relation.
    Makes: item_text, parent.
    A row is one item. -#}
{% macro families(relation, item, parent) %}
SELECT item_text, max(parent) AS parent
FROM (
    SELECT {{ d.text(item | identifier) }} AS item_text, {{ d.text(parent | identifier) }} AS parent
    FROM {{ relation }}
    LIMIT 300000
) AS first_rows
GROUP BY item_text
{% endmacro %}

{#- Of a screen's findings, those whose items' parents are known, and those in which two items have the same. -#}
{% macro alike(families, findings, themes, items, names) %}
WITH shown AS (
    SELECT
        findings.itemset, codes,
        theme IS NOT NULL AND row_number() OVER (PARTITION BY segment, theme ORDER BY rank ASC) > 2 AS is_repeat
    FROM {{ findings }} AS findings
    LEFT JOIN {{ themes }} AS themes ON themes.itemset = findings.itemset
    ORDER BY is_repeat ASC, strength DESC, codes ASC
    LIMIT 20
)
SELECT count(*) AS known, count(*) FILTER (WHERE parents < members) AS alike
FROM (
    SELECT count(*) AS members, count(DISTINCT parent) AS parents
    FROM (SELECT itemset, {{ d.each("codes") }} AS code FROM shown) AS members
    JOIN (SELECT code, item_id FROM {{ items }}) AS items USING (code)
    JOIN {{ names }} AS names USING (item_id)
    JOIN {{ families }} AS families USING (item_text)
    WHERE parent IS NOT NULL
    GROUP BY itemset
    HAVING count(*) > 1
) AS judged
{% endmacro %}
