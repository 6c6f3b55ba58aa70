"""A module for each format that is made from a stage. `format_table` lists them."""
