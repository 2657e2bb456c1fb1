"""How deadly is this encounter? Worker processes play it many times."""
