{#- Every itemset that a rule can mention, known by its fingerprint. `is_found` marks the run's answer. -#}
SELECT {{ m.fingerprint("codes", salt) }} AS id, segment, codes, count, is_found
FROM (
    SELECT segment, codes, count,
        {{ "list_has_any(codes, (SELECT coalesce(list(code), []) FROM {} WHERE is_sought))".fill(items) if seek else "true" }} AS is_found
    FROM {{ found }} AS found
{% if missing %}
    UNION ALL
    SELECT segment, codes, count, false FROM {{ missing }} JOIN {{ missing_counts }} USING (id)
{% endif %}
) AS itemsets
