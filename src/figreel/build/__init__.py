"""`figreel build`: making what `figreel.toml` lists, when it is out of date."""
