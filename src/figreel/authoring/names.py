"""What scenes are called on the command line."""

import re

COMMANDS = ("all", "approve", "build", "check", "deck", "facts", "lint", "list", "new", "preview")
"""No scene or asset may take one of these names.

Never add to them, since that would break a project that uses the name. A new command goes into
`cli/commands.py` alone, where it yields to a scene or asset of the same name.
"""


def kebab_case(class_name: str) -> str:
    """A class's name on the command line: `DampedWave` is `damped-wave`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", class_name)
    return words.replace("_", "-").lower()
