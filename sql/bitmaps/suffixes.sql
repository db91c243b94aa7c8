{#- Each head's own baskets, with the items that follow it there.

                 head  tail
    [2, 5, 9] -> 2     [5, 9]
                 5     [9] -#}
SELECT head, doublings, {{ "basket, " if has_ids else "" }}{{ d.after("codes", "place") }} AS tail
FROM (
    SELECT *, {{ d.each_placed("codes", "head") }}
    FROM {{ baskets }}
    WHERE {{ m.in_slice(baskets, part) }}
) AS placed
WHERE place < {{ d.len("codes") }} AND head IS NOT NULL
{% if first is defined %}
    AND head BETWEEN {{ first }} AND {{ last }}
{% elif pairs %}
    AND head IN (SELECT prefix FROM {{ pairs }} AS pairs)
{% elif items %}
    AND head IN (SELECT code FROM {{ items }} WHERE min_count IS NOT NULL)
{% endif %}
