"""All that a guest's process is told, and how little of it comes from the client."""

import re
from collections.abc import Mapping

from sequelae.value import Value

_TRUE_COLOUR = re.compile("direct|truecolor|kitty|ghostty|alacritty|foot|wezterm")


class Orders(Value):
    campaign: str
    user: str
    gm: bool
    characters: list[int]
    settings: str
    own_keys: str
    language: str
    environment: dict[str, str]


def colour_environment(terminal: str, sent: Mapping[str, str]) -> dict[str, str]:
    """The client picks among our values; none of its own text enters the environment."""
    environment = {"TERM": "xterm-256color" if "256" in terminal else "xterm"}
    if sent.get("COLORTERM") in ("truecolor", "24bit") or _TRUE_COLOUR.search(terminal):
        environment["COLORTERM"] = "truecolor"
    if sent.get("NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment
