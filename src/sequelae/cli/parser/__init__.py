"""Parsing of command lines with Click, together with help, usage errors and completion."""
