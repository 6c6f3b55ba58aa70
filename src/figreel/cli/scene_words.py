"""Finding the project and the scenes in a command line, before it can be parsed.

Which flags exist, and which of them take a value, depends on the scenes that are named.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

import click

OWN_PROJECT_FLAG = "--figreel:project"


def flags_taking_values(options: Iterable[click.Parameter]) -> dict[str, bool]:
    """For each flag of these options, whether a value follows it."""
    return {
        flag: not option.is_flag
        for option in options
        if isinstance(option, click.Option)
        for flag in (*option.opts, *option.secondary_opts)
    }


def value_of(flag: str, words: Sequence[str]) -> str | None:
    """The last value given as `flag VALUE` or `flag=VALUE`."""
    value = None
    for index, word in enumerate(words):
        if word == flag and index + 1 < len(words):
            value = words[index + 1]
        elif word.startswith(f"{flag}="):
            value = word.removeprefix(f"{flag}=")
    return value


def scene_names(
    words: Sequence[str], takes_value: Mapping[str, bool], known: Container[str]
) -> list[str]:
    """The words that are neither flags nor their values.

    After a flag that is not in `takes_value`, a word counts as a name only if it is `known`.
    """
    names: list[str] = []
    open_flag = None  # the word before, if it is a flag that may still need its value
    for index, word in enumerate(words):
        flag, open_flag = open_flag, None
        if flag and takes_value.get(flag):
            continue
        if word == "--":
            return [*names, *words[index + 1 :]]
        if word.startswith("-"):
            has_value = "=" in word or (not word.startswith("--") and len(word) > len("-j"))
            open_flag = None if has_value else word
        elif flag is None or flag in takes_value or word in known:
            names.append(word)
    return names
