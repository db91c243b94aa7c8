{#- Steps as one statement. Each is materialised, as it would be stored in a run. -#}
WITH{{ " RECURSIVE" if is_recursive else "" }}
{% for name, select in steps %}

{{ name }} AS {{ "" if is_recursive and name in select else d.MATERIALIZED }}(
    {{ d.unmeasured(select) | indented }}
){{ "" if loop.last else "," }}
{% endfor %}

{{ final }}
