{#- All that each customer bought. Only what `counts` shapes the model, but none of it is recommended. -#}
SELECT
    person, product,
    bool_or(coalesce(gives_item, false)){{ " AND item NOT IN (SELECT item FROM {} WHERE item IS NOT NULL)".fill(excluded) if excluded else "" }} AS counts,
    greatest(0, {{ m.exact_sum("CASE WHEN gives_item THEN value END", "DECIMAL(38, 8)") if has_value else "count(DISTINCT {})".fill("({})".fill(m.numbered("key", keys))) if keys else "count(*)" }}) AS spend
FROM {{ seen }} AS seen
JOIN {{ people }} USING (customer)
JOIN (SELECT product, item FROM {{ products }}) AS products USING (item)
GROUP BY person, product, item
