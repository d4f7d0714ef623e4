"""Names and quoted words, as people type them."""
