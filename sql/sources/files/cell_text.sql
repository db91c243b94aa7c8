{#- How the text of a cell is read. files/profile.sql tests what files/typed.sql then applies. -#}

{% set SPACE = "\\s\\x{a0}\\x{202f}\\x{3000}" %}

{#- Trimmed and in NFC, with plain spaces for no-break ones. Plain ASCII needs only the trimming. -#}
{% macro clean(cell) -%}
nullif(trim(CASE
    WHEN strlen({{ cell }}) = length({{ cell }}) THEN {{ cell }}
    ELSE nfc_normalize(regexp_replace({{ cell }}, '[\x{a0}\x{2007}\x{202f}]', ' ', 'g'))
END, ' ' || chr(9) || chr(10) || chr(13) || chr(12288)), '')
{%- endmacro %}

{% macro given(text) %}CAST({{ "NULL" if text is none else text | literal }} AS VARCHAR){% endmacro %}

{#- The sign stands apart, unlike that of #tea. -#}
{% macro is_comment(cells) %}regexp_matches({{ cells }}[1], '^(#+|%+|//+)( |$)'){% endmacro %}

{% macro is_spmf_note(words) %}left({{ words }}[1], 1) IN ('@', '#', '%'){% endmacro %}

{#- DuckDB reads an offset only where it follows the time directly. -#}
{% macro with_offset(text) %}regexp_replace({{ text }}, ' ([-+]\d\d(:?\d\d)?)$', '\1'){% endmacro %}

{#- Among numbers and dates these words mean "no value". In a text column they are text. -#}
{% macro present(text) -%}
CASE WHEN upper({{ text }}) NOT IN ('NA', 'N/A', '#N/A', 'NULL', 'NAN', 'NONE', '?', '-', '\N') THEN {{ text }} END
{%- endmacro %}

{% macro bare_number(text) -%}
replace(regexp_replace({{ text }}, '^([-+]?)[$€£¥] ?|[{{ SPACE }}]?[$€£¥]$', '\1', 'g'), '−', '-')
{%- endmacro %}

{#- No leading zeros, no more than 18 digits, and no bare exponent: 007 and 1E5 are codes. -#}
{% macro is_number(text, mark, thousands) -%}
regexp_full_match({{ bare_number(text) }},
    '[-+]?((0|[1-9]\d{0,17}|[1-9]\d{0,2}([{{ thousands }}''’{{ SPACE }}]\d{3})+)([{{ mark }}]\d*)?|[{{ mark }}]\d+)
    {#- #}([eE][-+]\d+)?')
{%- endmacro %}

{% macro number(text, mark, thousands) -%}
CAST(
    replace(
        regexp_replace({{ bare_number(text) }}, '[{{ thousands }}''’{{ SPACE }}]', '', 'g'), '{{ mark }}', '.'
    ) AS DOUBLE
)
{%- endmacro %}

{% macro slashed_time(text, order) -%}
CASE WHEN regexp_matches({{ text }}, '^\d\d?[/.-]\d\d?[/.-]\d{4}')
    THEN try_strptime(regexp_replace({{ text }}, '^(\d+)[.-](\d+)[.-]', '\1/\2/'), [
{%- for time in ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"] %}
'{{ order }}/%Y{{ time }}'{{ "" if loop.last else ", " }}
{%- endfor %}]) END
{%- endmacro %}

{% macro is_year_first(text) %}regexp_matches({{ text }}, '^\d{4}[-/]\d\d?[-/]\d'){% endmacro %}

{#- %Y would take 23 for the year 23. -#}
{% macro as_given(text, format) -%}
CASE WHEN year(try_strptime({{ text }}, {{ format | literal }})) > 99
    THEN try_strptime({{ text }}, {{ format | literal }}) END
{%- endmacro %}

{#- A workbook's real dates reach us year first, among any that were typed as text. -#}
{% macro given_date(text, format) -%}
coalesce({{ as_given(text, format) }}, CASE WHEN {{ is_year_first(text) }} THEN TRY_CAST({{ text }} AS TIMESTAMP) END)
{%- endmacro %}

{#- A workbook puts a time of day on the day before its calendar starts. -#}
{% macro time_of_day(text) -%}
CAST(
    try_strptime(
        regexp_replace({{ text }}, '^1899-12-3[01] ', ''),
        ['%H:%M', '%H:%M:%S', '%H:%M:%S.%f', '%I:%M %p', '%I:%M:%S %p']
    ) AS TIME
)
{%- endmacro %}
