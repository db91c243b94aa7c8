{#- How programs write a list into a cell: ['tea', 'jam'], ["tea"], {tea,jam}, ('tea',), c("tea"), ['tea' 'jam']. -#}
{% set QUOTED = "'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\"" %}
{% set BARE = "(?:[^,'\"\\s\\[\\]{}.]|\\.\\d)[^,\\[\\]{}]*" %}
{% set LIST = "(?s)\\[.*\\]|\\{.*\\}|frozenset\\(\\{.*\\}\\)|c?\\((\\s*['\"].*)?\\)|(frozen)?set\\(\\)" %}

{% macro is_list(text) %}regexp_full_match({{ text }}, {{ LIST | literal }}){% endmacro %}

{#- What stands between the brackets. NumPy puts no commas between numbers, so they are added. -#}
{% macro inside(text) -%}
CASE
    WHEN regexp_full_match({{ text }}, '\[[-\d.\s]*\]') THEN regexp_replace({{ text }}[2:-2], '(\S)\s+', '\1,', 'g')
    WHEN prefix({{ text }}, 'frozenset({') THEN {{ text }}[12:-3]
    ELSE regexp_replace({{ text }}[:-2], '^[a-z]*.', '')
END
{%- endmacro %}

{% macro is_readable(text) -%}
{% set pattern %}\s*(({{ QUOTED }}|{{ BARE }})\s*(,\s*|$)|({{ QUOTED }})\s+)*{% endset %}
regexp_full_match({{ inside(text) }}, {{ pattern | literal }})
{%- endmacro %}

{% macro pieces(text) -%}
regexp_extract_all({{ inside(text) }}, {{ (QUOTED ~ "|" ~ BARE) | literal }})
{%- endmacro %}

{#- A piece without its quotes. Python's escapes are turned into JSON's, which DuckDB can undo. -#}
{% macro unquoted(piece) -%}
CASE
    WHEN left({{ piece }}, 1) NOT IN ('''', '"') THEN
        CASE WHEN trim({{ piece }}) NOT IN ('None', 'nan', 'NaN', 'null', 'NULL') THEN {{ piece }} END
    WHEN NOT contains({{ piece }}, '\') THEN {{ piece }}[2:-2]
    ELSE coalesce(
        TRY_CAST('"' || regexp_replace(
            replace(replace(replace({{ piece }}[2:-2], '\\', '\u005c'), '\''', ''''), '\x', '\u00'), '\\?"', '\\u0022',
            'g'
        ) || '"' AS JSON) ->> '$',
        {{ piece }}[2:-2]
    )
END
{%- endmacro %}
