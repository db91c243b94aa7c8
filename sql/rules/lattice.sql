{#- Every itemset that a rule can mention, known by its fingerprint. `is_found` marks the run's answer. -#}
SELECT {{ m.fingerprint("codes", salt) }} AS id, segment, codes, count, is_found
FROM (
    SELECT segment, codes, count,
        {{ "coalesce({}, false)".fill(d.overlap("codes", "(SELECT {} FROM {} WHERE is_sought)".fill(d.gather("code"), items))) if seek else "true" }} AS is_found
    FROM {{ found }} AS found
{% if missing %}
    UNION ALL
    SELECT segment, codes, count, false FROM {{ missing }} JOIN {{ missing_counts }} USING (id)
{% endif %}
) AS itemsets
