{#- Checks the arguments that the other macros write into their SQL. -#}

{% macro engine() %}
    {% if target.type not in ("duckdb", "postgres") %}
        {% do exceptions.raise_compiler_error("basketsql runs on duckdb and postgres, not on " ~ target.type) %}
    {% endif %}
    {% do return(target.type) %}
{% endmacro %}

{% macro whole(name, value, least=1, most=10 ** 18) %}
    {% if not (value | string).isdigit() or not least <= value | int <= most %}
        {% set bounds = "of at least " ~ least if most == 10 ** 18 else "from " ~ least ~ " to " ~ most %}
        {% do exceptions.raise_compiler_error(name ~ " must be a whole number " ~ bounds ~ ", not " ~ value) %}
    {% endif %}
    {% do return(value | int) %}
{% endmacro %}

{#- A share as a whole number, so that the engine compares it exactly. The nudge undoes a float's rounding. -#}
{% macro billionths(name, value, may_be_zero=false) %}
    {% set text = value | string | trim %}
    {% set share = (text[:-1] | float(-1)) / 100 if text.endswith("%") else text | float(-1) %}
    {% if not 0 <= share <= 1 or not (share or may_be_zero) %}
        {% do exceptions.raise_compiler_error(name ~ " is a share of at most 1, such as 0.05 or '5%', not " ~ value) %}
    {% endif %}
    {% do return((share * 10 ** 9 + 0.001) | int) %}
{% endmacro %}

{% macro column(name, value) %}
    {% if value is not none and value is not string %}
        {% do exceptions.raise_compiler_error(name ~ " must be one column or expression, as text, not " ~ value) %}
    {% endif %}
    {% do return(value) %}
{% endmacro %}

{#- Several columns make one key, which is NULL if any of them is. -#}
{% macro key(columns) %}
    {% if columns is string %}{% do return(columns) %}{% endif %}
    {% set are_present = "(" ~ columns | join(") IS NOT NULL AND (") ~ ") IS NOT NULL" %}
    {% do return("CASE WHEN " ~ are_present ~ " THEN (" ~ columns | join(", ") ~ ") END") %}
{% endmacro %}
