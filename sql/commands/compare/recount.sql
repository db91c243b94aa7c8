{#- Counts the rules of either period in both. Codes differ between the periods, so itemsets go by `item_id`. -#}

{#- Reads: lattice, rules, segments, items, findings.
    Makes: id, pair, ids, is_finding.
    A row is a side or the whole of a rule, in a period that has the rule; or a frequent item. -#}
{% macro found(lattice, rules, segments, items, findings) %}
SELECT id, pair, ids, {% if findings %}findings.itemset IS NOT NULL{% else %}false{% endif %} AS is_finding
FROM (
    SELECT id, min(segment) AS segment, {{ d.gather_set("item_id") }} AS ids
    FROM (
        SELECT id, {{ d.each("codes") }} AS code FROM {{ lattice }}
        WHERE {{ d.len("codes") }} = 1
            OR id IN (SELECT {{ d.each(d.list("itemset, antecedent, consequent")) }} FROM {{ rules }} AS rules)
    ) AS members
    JOIN {{ d.smaller_side(items) }} AS items USING (code)
    GROUP BY id
) AS itemsets
JOIN {{ segments }} USING (segment)
{% if findings %}
LEFT JOIN {{ findings }} AS findings ON findings.itemset = id
{% endif %}
{% endmacro %}

{#- Reads: found.
    Makes: itemset, pair, ids, is_finding.
    A row is one itemset, for both periods. -#}
{% macro itemsets(found) %}
SELECT CAST({{ d.row_id("pair, ids") }} AS INTEGER) AS itemset, pair, ids, bool_or(is_finding) AS is_finding
FROM {{ found }}
GROUP BY pair, ids
{% endmacro %}

{#- Reads: rules, found, itemsets.
    Makes: itemset, antecedent, consequent.
    A row is one rule of either period. -#}
{% macro rules(rules, found, itemsets) %}
WITH numbers AS {{ d.MATERIALIZED }}(SELECT id, itemset FROM {{ found }} JOIN {{ itemsets }} USING (pair, ids))
SELECT DISTINCT whole.itemset, x.itemset AS antecedent, y.itemset AS consequent
FROM {{ rules }} AS rules
JOIN numbers AS whole ON whole.id = rules.itemset
JOIN numbers AS x ON x.id = rules.antecedent
JOIN numbers AS y ON y.id = rules.consequent
{% endmacro %}

{#- Codes for the items in both periods, however rare they are in one.

    Reads: itemsets, segments, names, counts.
    Makes: code, item_id, segment, segment_n, item, total, lowest, needed_as_head.
    A row is one item in one period of one segment. -#}
{% macro codes(layout, itemsets, segments, names, counts) %}
SELECT
    CAST(row_number() OVER (ORDER BY segments.segment ASC, count ASC, item_id ASC) AS INTEGER) AS code,
    item_id, segments.segment, {{ m.leading("segment", layout.segments, "segments") }}names.item, segments.total,
    1 AS lowest, 1 AS needed_as_head
FROM (SELECT DISTINCT * FROM (SELECT pair, {{ d.each("ids") }} AS item_id FROM {{ itemsets }}) AS members) AS used
JOIN {{ segments }} AS segments USING (pair)
JOIN {{ names }} AS names USING (item_id)
JOIN {{ counts }} AS counts ON counts.segment = segments.segment AND counts.item = names.item
{% endmacro %}

{#- Reads: itemsets, segments, items.
    Makes: id, itemset, period, codes.
    A row is one itemset, in a period that has all its items. -#}
{% macro wanted(itemsets, segments, items) %}
SELECT
    2 * itemset + CASE WHEN period = 'after' THEN 1 ELSE 0 END AS id, itemset, period,
    {{ d.gather_set("code") }} AS codes
FROM (SELECT itemset, pair, {{ d.len("ids") }} AS length, {{ d.each("ids") }} AS item_id FROM {{ itemsets }}) AS members
JOIN (SELECT pair, period, item_id, code FROM {{ items }} JOIN {{ segments }} USING (segment)) AS items
    USING (pair, item_id)
GROUP BY itemset, period, length
HAVING count(*) = length
{% endmacro %}

{#- Reads: itemsets, wanted, counts, segments.
    Makes: itemset, pair, ids, is_finding, in_before, in_after, n_before, n_after.
    A row is one itemset, with its count in each period. -#}
{% macro counted(itemsets, wanted, counts, segments) %}
SELECT itemsets.*, coalesce(in_before, 0) AS in_before, coalesce(in_after, 0) AS in_after, n_before, n_after
FROM {{ itemsets }} AS itemsets
JOIN {{ segments }} AS segments ON segments.segment = itemsets.pair
LEFT JOIN (
    SELECT
        itemset,
        max(count) FILTER (WHERE period = 'before') AS in_before, max(count) FILTER (WHERE period = 'after') AS in_after
    FROM {{ wanted }}
    JOIN {{ counts }} USING (id)
    GROUP BY itemset
) AS counts ON counts.itemset = itemsets.itemset
{% endmacro %}

{% macro single_items(itemsets) %}
SELECT count(*) AS total FROM {{ itemsets }} WHERE {{ d.len("ids") }} = 1
{% endmacro %}
