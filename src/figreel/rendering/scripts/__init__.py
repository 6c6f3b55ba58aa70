"""Running an unedited script, and keeping what it shows as scenes."""
