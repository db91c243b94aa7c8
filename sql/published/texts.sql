{% for text in texts %}SELECT {{ text | literal }} AS text{{ "" if loop.last else " UNION ALL " }}{% endfor %}
