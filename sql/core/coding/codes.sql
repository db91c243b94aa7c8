{#- Gives each item that can matter a code, for each segment. The variants differ only here.

    An itemset's first code is its head, and the head's min_count is the itemset's. An item that cannot
    be a head has none. Heads come first, then the lowest min_count, then the rarest item.

    item  count  min_count      code  item
    tea   90     20        ->   1     jam
    jam   30     20             2     tea
    ink   3      20

    Reads: named, counts.
    Makes: code, item_id, segment, segment_n, item, total, lowest, needed_as_head, may_be_left, may_be_right,
    is_sought.
    A row is one item of one segment. -#}
{% macro is_named(role) -%}
{% if role in roles %}item IN (SELECT item FROM {{ named }} WHERE role = {{ role | literal }} AND item IS NOT NULL)
{%- else %}false{% endif %}
{%- endmacro %}
{% set has_own = "item_support" in roles or "class_support" in roles %}
WITH judged AS (
    SELECT
        counts.*,
        greatest({{ options.count_floor }}, coalesce(
        {% if has_own %}
            {{ m.ceiling("total", "numerator", "denominator") }},
        {% endif %}
            greatest(
                {{ m.share_of("total", options.support) }},
                {{ m.share_of("count", options.support_ratio) if options.support_ratio else 0 }}
            )
        )) AS needed,
        {{ "kind = -1" if options.target else is_named("containing") if containing_leads else "true" }} AS may_lead
    FROM {{ counts }} AS counts
    {% if has_own %}
    LEFT JOIN (
        SELECT DISTINCT item AS named_item, numerator, denominator
        FROM {{ named }}
        WHERE role IN ('item_support', 'class_support')
    ) AS own ON named_item = item
    {% endif %}
    WHERE item IS NOT NULL AND NOT {{ is_named("exclude") }}
    {% if options.max_item_support %}
        AND (
            kind = -1 OR {{ m.big("count") }} * {{ options.max_item_support.denominator }}
                <= {{ m.big("total") }} * {{ options.max_item_support.numerator }}
        )
    {% endif %}
),
lowest AS (
    SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
)
SELECT
    CAST(
        row_number() OVER (
            ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, {{ d.by_value("item") }} ASC
        ) AS INTEGER
    ) AS code,
    CAST(dense_rank() OVER (ORDER BY {{ d.by_value("item") }} ASC) AS INTEGER) AS item_id,
    segment, {{ m.leading("segment", layout.segments) }}item, total, lowest,
    CASE WHEN may_lead THEN needed END AS needed_as_head,
    {{ is_named("antecedent") if options.antecedent else "true" }} AND kind <> -1 AS may_be_left,
    {{ is_named("consequent") if options.consequent else "kind = -1" if options.target else "true" }} AS may_be_right,
    {{ is_named("containing") }} AS is_sought
FROM judged
JOIN lowest USING (segment)
WHERE count >= lowest
