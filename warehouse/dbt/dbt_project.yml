name: basketsql
require-dbt-version: ">=1.8.0"
