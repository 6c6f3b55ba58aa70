"""`figreel.Writer`, which saves any matplotlib animation."""
