"""What scenes are called on the command line."""

import re

COMMANDS = ("all", "approve", "build", "check", "deck", "facts", "lint", "list", "new", "preview")
"""No scene or asset may take one of these names."""


def kebab_case(class_name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", class_name)
    return words.replace("_", "-").lower()
