"""The only place where services are given their stores, their bus and one another."""
