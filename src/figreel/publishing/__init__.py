"""Decks, course builds, the live preview and new scenes."""
