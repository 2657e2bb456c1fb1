"""The Django app: tables, seats, stored fights and the screens that show them."""
