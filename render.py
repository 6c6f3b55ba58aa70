"""Render scenes: `python render.py degree-sweep`. The same program as `figreel`."""

from figreel.cli import main

if __name__ == "__main__":
    main()
