"""Finding and loading a project's scenes, styles and `figreel.toml`."""
