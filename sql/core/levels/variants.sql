{#- How the variants reach apriori/. In a plain run, each of these macros gives nothing. -#}

{#- Bans come from taxonomy, one_per and max_support_gap. `a` and `b` are the codes of the two items that meet. -#}
{% macro join_for_bans(items, bans, a=none, b=none) -%}
{% for alias, code in [("a", a), ("b", b)] if bans and code %}
JOIN {{ items }} AS {{ alias }} ON {{ alias }}.code = {{ code }}
{% endfor %}
{%- endmacro %}

{% macro and_not_banned(bans) %}{% if bans %}AND {{ m.may_meet("a", "b", bans) }}{% endif %}{% endmacro %}

{#- `related` weighs each basket by its size. -#}
{% macro and_weight(is_weighted) %}{% if is_weighted %}, weight{% endif %}{% endmacro %}
{% macro and_summed_weight(is_weighted) -%}
{% if is_weighted %}, CAST(sum(weight) AS BIGINT) AS weight{% endif %}
{%- endmacro %}

{#- Where items have their own minimum supports, an itemset needs that of its first item. Without that item it may
    need more, so the subset can be too rare while the whole is frequent. -#}
{% macro join_for_own_supports(items, heads_differ) -%}
{% if heads_differ %}JOIN {{ items }} AS second ON second.code = x.item_2{% endif %}
{%- endmacro %}

{% macro may_be_rare_or(heads_differ) -%}
{% if heads_differ %}NOT coalesce(second.min_count <= x.min_count, false) OR{% endif %}
{%- endmacro %}

{#- Under those supports the lattice also holds sides that are not frequent, and these give no rules. -#}
{% set CODES_IF_FOUND %}CASE WHEN is_found THEN codes END{% endset %}

{#- consequent and target. -#}
{% macro where_allowed_on_right(items, is_limited) -%}
{% if is_limited %}WHERE last IN (SELECT code FROM {{ items }} WHERE may_be_right){% endif %}
{%- endmacro %}

{#- antecedent. -#}
{% macro and_allowed_on_left(lattice, items, is_limited) -%}
{% if is_limited %}
AND NOT EXISTS (
        SELECT 1 FROM (SELECT id, {{ d.each("codes") }} AS code FROM {{ lattice }}) AS members
        JOIN {{ items }} USING (code)
        WHERE members.id = rules.antecedent AND NOT may_be_left
    )
{%- endif %}
{%- endmacro %}

{#- min_lift. -#}
{% macro join_for_lift(segments, min_lift) -%}
{% if min_lift %}JOIN {{ segments }} AS segments ON segments.segment = rules.segment{% endif %}
{%- endmacro %}

{% macro and_enough_lift(min_lift) -%}
{% if min_lift %}
AND {{ m.lift_at_least("rules.count", "antecedent_count", "right_side.count", "total", min_lift) }}
{%- endif %}
{%- endmacro %}
