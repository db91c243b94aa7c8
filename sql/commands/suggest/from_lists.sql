{#- The carts for related/carts.sql to score, and its picks as suggestions. -#}

{#- Reads: rows, entries, meanings, popular.
    Makes: cart, key_n, codes.
    A row is one cart, even if none of its items is known. -#}
{% macro carts(rows, entries, meanings, popular, keys) %}
{% set key = m.numbered("key", keys) %}
SELECT {{ d.any_id() }} AS cart, {{ key }}, {{ m.or_no_numbers(d.tidy("codes")) }} AS codes
FROM (SELECT {{ key }} FROM {{ rows }} AS rows WHERE {{ m.all_present("key", keys) }} GROUP BY {{ key }}) AS every
LEFT JOIN (
    SELECT {{ key }}, {{ d.gather_set("code") }} AS codes
    FROM {{ entries }} AS entries
    JOIN {{ meanings }} AS meanings ON meanings.written = entries.item
    JOIN {{ popular }} AS popular ON popular.item = meanings.item
    GROUP BY {{ key }}
) AS gathered USING ({{ key }})
{% endmacro %}

{% macro suggestions(picks, carts, popular, key_names) %}
SELECT {{ m.named_keys(key_names) }}item, label, score
FROM {{ picks }} AS picks
JOIN {{ carts }} AS carts ON carts.cart = picks.cart
JOIN {{ popular }} AS popular ON popular.code = picks.code
{% endmacro %}
