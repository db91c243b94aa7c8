{#- Sets each finding beside the same itemset in all the other segments. A count there is the count in the pooled
    baskets, less the count here. With those counts, explanations.sql gives what is expected there. -#}

{#- Reads: findings, lattice, items.
    Makes: id, segment, codes, ids.
    A row is a finding, or a part of one. -#}
{% macro parts(findings, lattice, items, salt, are_pairs=false) %}
SELECT id, min(segment) AS segment, {{ d.gather_set("code") }} AS codes, {{ d.gather_set("item_id") }} AS ids
FROM (
    SELECT id, {{ d.each("codes") }} AS code FROM {{ lattice }}
    WHERE id IN (
{% if are_pairs %}
        SELECT itemset FROM {{ findings }}
        UNION ALL SELECT {{ d.each(d.list("antecedent, consequent")) }} FROM {{ findings }}
{% else %}
        SELECT {{ m.fingerprint(m.chosen("codes", "mask"), salt) }}
        FROM (SELECT codes, {{ d.each_number(1, m.full_mask("codes")) }} AS mask FROM {{ findings }}) AS masks
{% endif %}
    )
) AS members
JOIN {{ items }} USING (code)
GROUP BY id
{% endmacro %}

{#- Reads: parts.
    Makes: id, segment, codes.
    A row is one part, in the codes of the pooled baskets. -#}
{% macro pooled_parts(parts) %}
SELECT {{ d.row_id("ids") }} AS id, 1 AS segment, ids AS codes FROM {{ parts }} GROUP BY ids
{% endmacro %}

{% macro pooled_bands(bands) %}
SELECT 1 AS segment, band, CAST(sum(total) AS BIGINT) AS total FROM {{ bands }} GROUP BY band
{% endmacro %}

{% macro in_one_band(counts) %}
SELECT id, 9 AS band, count FROM {{ counts }}
{% endmacro %}

{#- Reads: parts, pooled_parts, pooled, own.
    Makes: id, band, count.
    A row is one part in one band of the other segments. -#}
{% macro counts(parts, pooled_parts, pooled, own) %}
SELECT parts.id, pooled.band, pooled.count - coalesce(own.count, 0) AS count
FROM {{ parts }} AS parts
JOIN {{ pooled_parts }} AS same ON same.codes = parts.ids
JOIN {{ pooled }} AS pooled ON pooled.id = same.id
LEFT JOIN {{ own }} AS own ON own.id = parts.id AND own.band = pooled.band
WHERE pooled.count > coalesce(own.count, 0)
{% endmacro %}

{#- Reads: parts, counts.
    Makes: id, segment, codes, count.
    A row is one part, with its count in the other segments. -#}
{% macro lattice(parts, counts) %}
SELECT id, segment, codes, CAST(coalesce(sum(count), 0) AS BIGINT) AS count
FROM {{ parts }}
LEFT JOIN {{ counts }} USING (id)
GROUP BY id, segment, codes
{% endmacro %}

{% macro bands(segments, pooled_bands, bands) %}
SELECT segments.segment, pooled.band, pooled.total - coalesce(own.total, 0) AS total
FROM {{ segments }} AS segments
CROSS JOIN {{ pooled_bands }} AS pooled
LEFT JOIN {{ bands }} AS own ON own.segment = segments.segment AND own.band = pooled.band
WHERE pooled.total > coalesce(own.total, 0)
{% endmacro %}

{% macro segments(segments, total) %}
SELECT segment, {{ total }} - total AS total FROM {{ segments }}
{% endmacro %}

{#- If both places were alike, the baskets with the itemset would be shared between them as `here` is to `there`.
    This is the log of the likelihood ratio against that, with a margin of a tenth, as for findings. -#}
{% macro _proof(here, there) -%}
{% set predicted %}(count + count_there) * 1.1e0 * {{ m.real(here) }} / (1.1e0 * {{ here }} + {{ there }}){% endset %}
CASE WHEN {{ there }} > 0 AND count > {{ predicted }} THEN
            {{ m.log_ratio("count", predicted) }}
            + {{ m.log_ratio("count_there", "count + count_there - " ~ predicted) }}
        ELSE 0 END
{%- endmacro %}

{#- A finding is distinctive if both its adjusted lift and its confidence are higher than elsewhere: lift alone rises
    wherever its items are merely rarer. It is also distinctive if none of the many baskets elsewhere holds it.
    Each different finding could have stood out in any segment, and the test answers for all those chances.

    Reads: findings, parts, lattice, segments, explanations.
    Makes: itemset, elsewhere_lift, is_distinctive.
    A row is one finding. -#}
{% macro judged(findings, parts, lattice, segments, explanations, total, significance) %}
WITH compared AS (
    SELECT
        itemset, findings.count, findings.expected, antecedent_count, alike, total AS n, {{ total }} - total AS n_there,
        whole.count AS count_there, explained.expected AS expected_there, side.count AS antecedent_there
    FROM {{ findings }} AS findings
    JOIN {{ segments }} AS segments ON segments.segment = findings.segment
    JOIN {{ lattice }} AS whole ON whole.id = itemset
    JOIN {{ lattice }} AS side ON side.id = antecedent
    LEFT JOIN (SELECT id, max(expected) AS expected FROM {{ explanations }} AS explanations GROUP BY id) AS explained
        ON explained.id = itemset
),
tests AS (
    SELECT count(DISTINCT ids) * (SELECT count(*) FROM {{ segments }}) AS tests
    FROM {{ findings }} JOIN {{ parts }} ON id = itemset
)
SELECT
    itemset, count_there / nullif(expected_there, 0) AS elsewhere_lift,
    greatest(
        least({{ _proof("expected", "expected_there") }}, {{ _proof("antecedent_count", "antecedent_there") }}),
        CASE WHEN count_there = 0 THEN {{ _proof("n", "n_there") }} ELSE 0 END
    ) / alike >= ln({{ m.real("tests") }} * {{ significance.denominator }} / {{ significance.numerator }})
        AS is_distinctive
FROM compared
CROSS JOIN tests
{% endmacro %}

{% macro total(judged) %}
SELECT count(*) FILTER (WHERE is_distinctive) AS distinctive FROM {{ judged }}
{% endmacro %}
