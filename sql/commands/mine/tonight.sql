{#- This run's findings as NAME_history keeps them.

    Reads: findings, segments, items, names.
    Makes: finding_id, segment, segment_n, rule_id, rule, rank, count, total, adjusted_lift, customers, items, texts,
    needed.
    A row is one finding. `needed` is the least count at which it is frequent. -#}
WITH placed AS {{ d.MATERIALIZED }}(
    SELECT
        findings.finding_id, segments.segment, {{ m.leading("segment", layout.segments, "segments") }}segments.total,
        findings.rule_id, findings.rule, findings.rank, findings.count, findings.adjusted_lift, findings.items,
        {{ "findings.customers" if has_customers else "CAST(NULL AS BIGINT)" }} AS customers
    FROM {{ findings }} AS findings
    JOIN {{ segments }} AS segments ON true
{% for name in by %}
        AND {{ d.same("segments.segment_" ~ loop.index, "findings." ~ name | identifier) }}
{% endfor %}
),
spelled AS (
    SELECT rule_id, min(min_count) AS needed, {{ d.gather_by("item_text", "item_text") }} AS texts
    FROM (SELECT rule_id, segment, {{ d.each("items") }} AS item FROM placed) AS members
    JOIN {{ names }} AS names USING (item)
    JOIN (SELECT segment, item_id, min_count FROM {{ items }}) AS items USING (segment, item_id)
    GROUP BY rule_id
)
SELECT placed.*, texts, needed FROM placed JOIN spelled USING (rule_id)
