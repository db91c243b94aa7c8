{#- The texts that name items in an option. -#}
{% for text in texts %}SELECT {{ text | literal }} AS text{{ "" if loop.last else " UNION ALL " }}{% endfor %}
