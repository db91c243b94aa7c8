{#- A plain column of NAME_runs, from its row's JSON. It fills the rows of runs before the column was there, too. -#}
{% macro of_run(name) %}
{% if name == "command" %}
{{ d.text(d.member("options", name)) }}
{% elif name == "warnings" %}
CAST(json_array_length({{ d.json(d.member("summary", name)) }}) AS BIGINT)
{% else %}
CAST({{ d.member("summary", name) }} AS {{ "DATE" if name == "as_of" else "BIGINT" }})
{% endif %}
{% endmacro %}
