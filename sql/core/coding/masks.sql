{#- Where there are at most 63 codes, baskets are gathered as masks, and turned into lists afterwards. -#}

{#- Each basket as a mask with one bit for each code: where codes are few, much cheaper than a list.

    Reads: entries.
    Makes: segment, doublings, codes.
    A row is one basket. -#}
{% macro masked(layout, entries, part, bounds) %}
{% set key = m.numbered("key", layout.keys) %}
SELECT
    {{ "" if layout.segments else "1 AS " }}segment, CAST(0 AS SMALLINT) AS doublings,
    bit_or({{ m.bit("code - 1") }}) AS codes
FROM {{ entries }} AS entries
WHERE {{ m.in_key_part(key, part, bounds) }}
GROUP BY {{ "segment, " if layout.segments else "" }}{{ key }}
{% endmacro %}

{#- Masks as lists of codes: 10010 in binary is [2, 5].

    Reads: baskets.
    Makes: segment, doublings, codes.
    A row is one basket, or several identical ones. -#}
{% macro unmasked(items, baskets) %}
SELECT segment, doublings, {{ m.chosen(d.numbers(1, items), "baskets.codes") }} AS codes
FROM {{ baskets }} AS baskets
{% endmacro %}
