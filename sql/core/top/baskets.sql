{#- The baskets with only these codes. Heads come in a run, and so do the other items, since both are coded
    in order of their counts; what else lies within a run does no harm. A code past the last would have no cell
    in the array that pairs are counted in.

    Reads: baskets, codes.
    Makes: segment, doublings, basket, band, codes.
    A row is one basket. -#}
{% set is_kept %}element BETWEEN first_other AND last_other OR element BETWEEN first_head AND last_head{% endset %}
SELECT *
FROM (
    SELECT
        baskets.segment, doublings, {{ "basket, " if has_ids else "" }}{{ "band, " if has_sizes else "" }}
        {{ d.filter("codes", is_kept) }} AS codes
    FROM {{ baskets }} AS baskets
    JOIN (
        SELECT
            segment,
            min(code) FILTER (WHERE needed_as_head IS NOT NULL) AS first_head,
            max(code) FILTER (WHERE needed_as_head IS NOT NULL) AS last_head,
            min(code) FILTER (WHERE needed_as_head IS NULL) AS first_other,
            max(code) FILTER (WHERE needed_as_head IS NULL) AS last_other
        FROM {{ codes }}
        GROUP BY segment
    ) AS runs ON runs.segment = baskets.segment
) AS narrowed
WHERE {{ d.len("codes") }} > 0
