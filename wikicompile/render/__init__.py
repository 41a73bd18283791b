"""Pages, the map and the report, from a spec."""
