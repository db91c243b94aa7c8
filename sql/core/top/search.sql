{#- Where each segment stands in the search, and what reaches its bar. -#}

{#- The least count that each segment may go down to.

    Reads: items.
    Makes: segment, bar, is_settled.
    A row is one segment. -#}
{% macro floors(items, least=1, share=none) %}
SELECT
    segment, greatest(min(min_count), {{ least }}, {{ m.share_of("max(total)", share) if share else 0 }}) AS bar,
    false AS is_settled
FROM {{ items }}
GROUP BY segment
HAVING min(min_count) IS NOT NULL
{% endmacro %}

{#- A segment is settled once it has its k answers, or has gone down to its floor.

    Reads: floors, searched, cuts.
    Makes: segment, bar, is_settled.
    A row is one segment. -#}
{% macro progress(floors, cuts, searched) %}
SELECT floors.segment, cuts.bar, cuts.is_reached OR searched.bar = floors.bar AS is_settled
FROM {{ floors }} AS floors
JOIN {{ searched }} AS searched USING (segment)
JOIN {{ cuts }} AS cuts USING (segment)
{% endmacro %}

{#- Reads: table, bars.
    Makes: the columns that it reads.
    A row is an itemset or rule whose count reaches the bar. -#}
{% macro reaching(table, bars) %}
SELECT counted.*
FROM {{ table }} AS counted
JOIN {{ bars }} AS bars ON bars.segment = counted.segment
WHERE count >= bar
{% endmacro %}
