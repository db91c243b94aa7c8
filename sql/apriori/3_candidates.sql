{#- Join and prune: the candidates of length k, each named by its two parents in L(k-1).

    123, 124, 134, 135, 234   -- join ->   1234, 1345   -- prune ->   1234

    Subsets are looked up by fingerprint. Two that collide could only spare a candidate, which is then
    counted like any other. -#}
{% set last = "item_{}".fill(k - 1) %}
{% set whole = d.xor("x.fingerprint", m.item_hash("y.{}".fill(last))) %}
WITH joined AS (
    SELECT
        x.itemset AS left_id, y.itemset AS right_id, {{ m.leading("item", k - 2, "x") }}
        {{ whole }} AS fingerprint
    FROM {{ level }} AS x
    JOIN {{ level }} AS y ON y.prefix = x.prefix AND y.{{ last }} > x.{{ last }}
{% if bans %}
    JOIN {{ items }} AS a ON a.code = x.{{ last }}
    JOIN {{ items }} AS b ON b.code = y.{{ last }}
{% endif %}
{% if k > 2 and heads_differ %}
    JOIN {{ items }} AS second ON second.code = x.item_2
{% endif %}
    WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
{% if bans %}
        AND {{ m.may_meet("a", "b", bans) }}
{% endif %}
{% if part.of > 1 %}
        AND {{ m.in_part("x.itemset", part) }}
{% endif %}
{% if k > 2 %}
        -- The subset without the head{{ ", where its own head asks for no more" if heads_differ else "" }}.
        AND (
    {% if heads_differ %}
            NOT coalesce(second.min_count <= x.min_count, false) OR
    {% endif %}
            {{ d.xor(whole, m.item_hash("x.item_1")) }} IN (SELECT fingerprint FROM {{ level }})
        )
{% endif %}
){% if k > 3 %},
subsets AS (
    SELECT left_id, right_id, {{ d.xor("fingerprint", m.item_hash("left_out")) }} AS fingerprint
    FROM (SELECT left_id, right_id, fingerprint, {{ d.each(d.list(range(2, k - 1) | each("item_{}") | joined)) }} AS left_out FROM joined) AS members
),
pruned AS (
    SELECT left_id, right_id FROM subsets
    WHERE NOT EXISTS (SELECT 1 FROM {{ level }} AS frequent WHERE frequent.fingerprint = subsets.fingerprint)
){% endif +%}
SELECT left_id, right_id FROM joined
{% if k > 3 %}
WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.left_id = joined.left_id AND pruned.right_id = joined.right_id)
{% endif %}
