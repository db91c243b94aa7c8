{#- What the first screen leads with. These read result tables, so they work on published ones too. -#}

{#- At most two findings of a theme come first, and the rest are spare. One that several segments share is shown
    once, where it ranks highest. With `apart`, a distinctive one is shown for each of its segments, and stands out
    by how far it beats the rest. -#}
{% macro findings(findings, by, columns, apart, has_seasons) %}
{% set segment %}{% for name in by %}{{ name | identifier }}, {% endfor %}{% endset %}
{% set special = "is_distinctive" if apart else "false" %}
SELECT
    {{ segment }}rank,
{% if has_seasons %}
    CASE WHEN is_seasonal THEN concat(rule, ' (seasonal, from ', {{ d.text("peak_start") }}, ')') ELSE rule END AS rule,
{% else %}
    rule,
{% endif %}
    {{ columns | map("identifier") | joined }}, {{ special }} AS basketsql_is_distinctive,
    theme IS NOT NULL AND basketsql_in_theme > 2 AS basketsql_is_spare,
{% if apart %}
    {% set usual = "expected * greatest(elsewhere_lift, 1)" %}
    CASE WHEN is_distinctive THEN {{ m.log_ratio("count", usual) }} - count + {{ usual }} END
{% else %}
    0
{% endif %}
        AS basketsql_strength
FROM (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY {{ segment }}theme ORDER BY {{ "is_distinctive DESC, " if apart else "" }}rank ASC
        ) AS basketsql_in_theme,
        row_number() OVER (
            PARTITION BY items ORDER BY {{ "is_distinctive DESC, " if apart else "" }}rank ASC, count DESC, rule_id ASC
        ) AS basketsql_version
{% if "in_segments" in columns %}
        , count(*) OVER (PARTITION BY items) AS in_segments
{% endif %}
    FROM {{ findings }} AS findings
) AS placed
WHERE basketsql_version = 1 OR {{ special }}
{% endmacro %}

{% macro distinctive(rows) %}
SELECT count(*) AS shown FROM {{ rows }} AS rows WHERE basketsql_is_distinctive AND NOT basketsql_is_spare
{% endmacro %}
