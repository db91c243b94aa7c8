SELECT id, prefix, step FROM {{ groups }} WHERE is_followed
