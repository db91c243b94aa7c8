{#- Join and prune: the candidates of length k, each named by its two parents in L(k-1).

    123, 124, 134, 135, 234   -- join ->   1234, 1345   -- prune ->   1234

    Subsets are looked up by fingerprint. Two that collide could only spare a candidate, which is then
    counted like any other. -#}
{% set last = "item_{}".fill(k - 1) %}
WITH joined AS (
    SELECT
        x.itemset AS left_id, y.itemset AS right_id, {{ m.leading("item", k - 2, "x") }}
        xor(x.fingerprint, {{ m.mark("y.{}".fill(last)) }}) AS fingerprint
    FROM {{ level }} AS x
    JOIN {{ level }} AS y ON y.prefix = x.prefix AND y.{{ last }} > x.{{ last }}
{% if bans %}
    JOIN {{ items }} AS a ON a.code = x.{{ last }}
    JOIN {{ items }} AS b ON b.code = y.{{ last }}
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
            NOT EXISTS (SELECT 1 FROM {{ items }} AS second WHERE second.code = x.item_2 AND second.min_count <= x.min_count) OR
    {% endif %}
            xor(xor(x.fingerprint, {{ m.mark("x.item_1") }}), {{ m.mark("y.{}".fill(last)) }}) IN (SELECT fingerprint FROM {{ level }})
        )
{% endif %}
){% if k > 3 %},
subsets AS (
    SELECT left_id, right_id, xor(fingerprint, {{ m.mark("unnest([{}])".fill(range(2, k - 1) | each("item_{}") | joined)) }}) AS fingerprint
    FROM joined
),
pruned AS (
    SELECT left_id, right_id FROM subsets
    WHERE NOT EXISTS (SELECT 1 FROM {{ level }} AS frequent WHERE frequent.fingerprint = subsets.fingerprint)
){% endif +%}
SELECT left_id, right_id FROM joined
{% if k > 3 %}
WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.left_id = joined.left_id AND pruned.right_id = joined.right_id)
{% endif %}
