name: affinity
profile: shop
flags:
  send_anonymous_usage_stats: false
models:
  affinity:
    +materialized: table
