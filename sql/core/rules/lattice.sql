{#- Every itemset that a rule can mention, known by its fingerprint. `is_found` marks the run's answer.

    Reads: items, found, missing, missing_counts.
    Makes: id, segment, codes, count, is_found.
    A row is one itemset. -#}
SELECT {{ m.fingerprint("codes", salt) }} AS id, segment, codes, count, is_found
FROM (
    SELECT segment, codes, count,
{% if seek %}
        {% set sought %}(SELECT {{ d.gather("code") }} FROM {{ items }} WHERE is_sought){% endset %}
        coalesce({{ d.overlap("codes", sought) }}, false) AND
{% endif %}
        {% if min_length > 1 %}{{ d.len("codes") }} >= {{ min_length }}{% else %}true{% endif %} AS is_found
    FROM {{ found }} AS found
{% if missing %}
    UNION ALL
    SELECT segment, codes, count, false FROM {{ missing }} JOIN {{ missing_counts }} USING (id)
{% endif %}
) AS itemsets
