"""Reading two columns from a file as people save it. Nothing is dropped or guessed in silence."""
