{{ tables | each("SELECT * FROM {}") | joined("\nUNION ALL\n") }}
