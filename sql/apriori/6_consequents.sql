{#- A rule, antecedent => consequent, says that baskets with the first set of items tend to hold the second too.
    Its confidence is the count of both together, over the count of the antecedent. This step splits each frequent
    itemset in two, and keeps the splits whose confidence is at least min_confidence. No basket is read again.

    Reads: `lattice`, every frequent itemset with its count, under its fingerprint as `id`; `found`, those of them
    that are to give rules; and `shorter`, the rows that this step made in the round before.
    Makes: itemset, segment, length, count, prefix, last, consequent, antecedent, antecedent_count.
    A row is one confident rule. `itemset`, `antecedent` and `consequent` are fingerprints. `last` is the
    consequent's last item, and `prefix` the rest of the consequent, which in round 1 is empty.

    Round 1 tries each item alone as the consequent. Moving an item to the right can only lower confidence, so each
    later round joins two rules that passed: those of one itemset, whose consequents differ only in their last item.
    The rounds stop when no rule passes, or the antecedent would be empty.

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
