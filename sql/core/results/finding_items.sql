{#- Reads: findings, names.
    Makes: the result table `finding_items`.
    A row is one item of one finding. -#}
{% from "results/decoding.sql" import sides_as_rows %}
{{ sides_as_rows(findings, "finding_id", segment_names, names) }}
