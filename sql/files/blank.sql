SELECT {% for name in names %}CAST(NULL AS VARCHAR) AS {{ name | identifier }}{{ "" if loop.last else ", " }}{% endfor %} WHERE false
