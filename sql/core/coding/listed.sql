{#- Each basket as a sorted list of distinct codes. For findings it also gets the band of its size.

    key_1  code
    7      5       codes
    7      2   ->  [2, 5]
    7      5

    Reads: entries.
    Makes: segment, key_n, doublings, band, codes.
    A row is one basket. -#}
{% set key = m.numbered("key", layout.keys) %}
WITH gathered AS (
    SELECT {{ "" if layout.segments else "1 AS " }}segment, {{ key }}, {{ d.gather_set("code") }} AS codes
    FROM {{ entries }} AS entries
    WHERE {{ m.in_key_part(key, part, bounds) }}
    GROUP BY {{ "segment, " if layout.segments else "" }}{{ key }}
)
SELECT
    segment, {% if keep_keys %}{{ key }}, {% endif %}CAST(0 AS SMALLINT) AS doublings,
{% if has_sizes %}
    {{ m.band(d.len("codes")) }} AS band,
    {{ d.filter("codes", "element > 0") }} AS codes
FROM (SELECT segment, {{ key }}, {{ d.tidy("codes") }} AS codes FROM gathered) AS tidied
{% else %}
    {{ d.tidy("codes") }} AS codes
FROM gathered
{% endif %}
