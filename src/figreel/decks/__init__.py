"""Several scenes as slides or a handout."""
