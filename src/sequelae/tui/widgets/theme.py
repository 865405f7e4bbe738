"""The dark and the light theme, and the named styles that text can have in them."""

from typing import Literal

from rich.style import Style
from textual.theme import Theme

from sequelae.tui.workarounds import running_app

StyleName = Literal["plain", "good", "bad", "grave", "dim", "aside", "accent", "strong", "alarm"]

# The greys have little colour in them, so that they stay grey on a terminal of 256 colours.
DARK = Theme(
    name="sequelae-dark",
    dark=True,
    background="#15171b",
    surface="#1e2026",
    panel="#292c35",
    foreground="#dcdfe6",
    primary="#4cc9d8",
    secondary="#272f5c",
    accent="#4cc9d8",
    success="#6fd66a",
    warning="#e8b65c",
    error="#ff7b84",
    variables={
        "dim": "#8f97a8",
        "rule": "#3c404e",
        "field": "#2f323c",
        "field-even": "#272a33",
        "input-selection-background": "#3f6078",
    },
)
LIGHT = Theme(
    name="sequelae-light",
    dark=False,
    background="#f8f8f6",
    surface="#eeeeeb",
    panel="#e0dfdb",
    foreground="#26282e",
    primary="#0b6674",
    secondary="#cfe2e6",
    accent="#0b6674",
    success="#24702e",
    warning="#8f5600",
    error="#b3202c",
    variables={
        "dim": "#676a72",
        "rule": "#bdbcb8",
        "field": "#ffffff",
        "field-even": "#f7f7f5",
        "input-selection-background": "#9fc8d0",
    },
)


def _styles(theme: Theme) -> dict[StyleName, Style]:
    return {
        "plain": Style(),
        "good": Style(color=theme.success),
        "bad": Style(color=theme.warning),
        "grave": Style(color=theme.error, bold=True),
        "dim": Style(color=theme.variables["dim"]),
        "aside": Style(color=theme.variables["dim"], italic=True),
        "accent": Style(color=theme.primary, bold=True),
        "strong": Style(bold=True),
        "alarm": Style(color=theme.background, bgcolor=theme.error, bold=True),
    }


_STYLES = {True: _styles(DARK), False: _styles(LIGHT)}


def style(name: StyleName) -> Style:
    """Return the style that has this name in the current theme."""
    return _STYLES[running_app().current_theme.dark][name]


def background_style(name: Literal["panel", "secondary", "field", "field-even"]) -> Style:
    """Return a style that sets only the background, to a colour of the current theme."""
    theme = running_app().current_theme
    colours = {"panel": theme.panel, "secondary": theme.secondary, **theme.variables}
    return Style(bgcolor=colours[name])
