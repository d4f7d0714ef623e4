"""The live table in a browser. It holds no rule: it asks `commands` and `projections`."""
