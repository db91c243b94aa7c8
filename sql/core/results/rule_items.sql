{#- The rules' sides, an item to a row, for tools that cannot read lists.

    Reads: rules, names.
    Makes: the result table `rule_items`.
    A row is one item of one rule. -#}
{% from "results/decoding.sql" import sides_as_rows %}
{{ sides_as_rows(rules, "rule_id", segment_names, names) }}
