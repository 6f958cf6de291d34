"""From a file that a visitor brings to a table that every step can use."""
