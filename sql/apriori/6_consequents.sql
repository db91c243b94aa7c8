{#- Split each frequent itemset into antecedent => consequent, and keep the splits that are confident enough.
    Confidence is the itemset's count over the antecedent's, so no basket is read again.

    Reads: `lattice`, every frequent itemset with its count, under its fingerprint as `id`; `found`, those of them
    that are to give rules; and `shorter`, the rows that this step made in the round before.
    Makes: itemset, segment, length, count, prefix, last, consequent, antecedent, antecedent_count.
    A row is one confident rule. `itemset`, `antecedent` and `consequent` are fingerprints. The consequent is its
    `prefix` and then its `last` item.

    Round 1 tries each item alone as the consequent. Moving an item to the right can only lower confidence, so each
    later round joins two consequents that passed, just as step 3 joins itemsets:

    13 => 2  and  12 => 3    give    1 => 23 -#}
{% import "levels/variants.sql" as variants %}
{% import "levels/tuning.sql" as tuning %}
WITH proposed AS (
{% if size == 1 %}
    SELECT itemset, segment, length, count, {{ d.NO_HASH }} AS prefix, last
    FROM (
        SELECT
            id AS itemset, segment, {{ d.len("codes") }} AS length, count,
            {{ m.each_of_several(variants.CODES_IF_FOUND) }} AS last
        FROM {{ found }} AS found
    ) AS members
    {{ variants.where_allowed_on_right(items, right_is_limited) }}
{% else %}
    SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
    FROM {{ shorter }} AS x
    JOIN {{ shorter }} AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
    -- The antecedent must keep an item.
    WHERE x.length > {{ size }}
{% endif %}
),
sided AS (
    SELECT *, {{ m.with_item("prefix", "last", salt) }} AS consequent FROM proposed
)
SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
FROM sided
JOIN {{ lattice }} AS antecedent ON antecedent.id = {{ m.without_items("itemset", "consequent") }}
WHERE {{ m.at_least("sided.count", "antecedent.count", min_confidence) }}
{{ tuning.stop_after(limit) }}
