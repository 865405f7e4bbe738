"""From words to a command. Only this package imports private parts of Typer."""

COMPLETION_VARIABLE = "_SEQUELAE_COMPLETE"
