{#- Each head's own baskets, with the items that follow it there.

                 head  tail
    [2, 5, 9] -> 2     [5, 9]
                 5     [9]

    It can be kept to some heads, and to tails long enough to hold an itemset. Where baskets are too few to
    share among the threads, the heads are dealt out to several `hands`. -#}
{% for hand in range(hands) %}
{{ "" if loop.first else "UNION ALL " }}SELECT head, doublings, {{ "basket, place, " if has_ids else "" }}
    {{- d.after("codes", "place") }} AS tail
{% if is_weighted is defined and is_weighted %}
    , {{ m.basket_weight() }} AS weight
{% endif %}
FROM (SELECT *, {{ d.each_placed("codes", "head") }} FROM {{ baskets }} AS baskets) AS placed
WHERE place <= {{ d.len("codes") }} - {{ shortest_tail }} AND head IS NOT NULL
{% if first is defined %}
    AND head BETWEEN {{ first }} AND {{ last }}
{% endif %}
{% if heads %}
    AND head IN (SELECT head FROM {{ d.smaller_side(heads) }} AS heads)
{% endif %}
{% if hands > 1 %}
    AND head % {{ hands }} = {{ hand }}
{% endif %}
{% endfor %}
