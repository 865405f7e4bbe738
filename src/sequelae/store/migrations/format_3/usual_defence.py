"""A step of format 3: each character's usual defence. Existing characters have none, so they fight as before."""

from sqlmodel import AutoString

from sequelae.store.migrations.rewriting import add_recorded_column


def add_the_usual_defence() -> None:
    add_recorded_column("characters", "usual_defence", AutoString(), "")
