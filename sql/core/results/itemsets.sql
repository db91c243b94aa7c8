{#- Itemsets with their items' values. Those with extras are sorted and decoded once, before they multiply:
    `bits` says which bit of the mask brings in each item, and bit 0 is always set.

    Reads: with_extras, segments, evidence.totals, lookups.
    Makes: the result table `itemsets`.
    A row is one itemset. -#}
{% import "results/decoding.sql" as decode %}
WITH
{% if with_extras %}
compact AS (
    SELECT
        segment, count, len(extras) AS extras,
        list_select(items_by_id, {{ decode.ids("codes || extras") }}) AS items,
        list_transform(
            list_grade_up(list_select(ids_by_code, codes || extras), 'ASC'),
            lambda place: greatest(place - len(codes), 0)
        ) AS bits
    FROM {{ with_extras }} AS itemsets, {{ lookups }}
),
{% endif %}
decoded AS (
    SELECT segment, count, items{{ ", id" if options.customer else "" }} FROM (
    {% set kept = "segment, count, codes, id" if options.customer else "segment, count, codes" %}
    {{ decode.decoded(plain, kept, items, names, lookups) }}
    ) AS itemsets
{% if with_extras %}
    UNION ALL
    SELECT segment, count, list_filter(items, lambda item, place: (mask >> bits[place]) & 1 = 1)
    FROM (SELECT *, unnest(range(1, CAST(2 AS BIGINT) << extras, 2)) AS mask FROM compact) AS combinations
{% endif %}
)
SELECT
    {{ m.segment_columns(layout) }}items, CAST({{ d.len("items") }} AS INTEGER) AS length, count,
    {{ m.real("count") }} / total AS support{{ ", customers" if options.customer else "" }}
FROM decoded
JOIN {{ segments }} AS segments ON segments.segment = decoded.segment
{% if options.customer %}
JOIN {{ evidence.totals }} AS evidence ON evidence.itemset = decoded.id
{% endif %}
