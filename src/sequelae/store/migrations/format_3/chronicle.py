"""A step of format 3: who dealt each harm, and a character's pronouns, epitaph and introduction."""

from sqlmodel import AutoString

from sequelae.store.migrations.rewriting import JSON_COLUMN, add_json_keys, add_recorded_column, add_recorded_columns


def add_the_facts_of_the_chronicle() -> None:
    add_recorded_column("wounds", "dealer", JSON_COLUMN, None)
    add_recorded_column("characters", "crisis_dealer", JSON_COLUMN, None)
    add_json_keys("characters", "exposures", {"dealer": None})
    add_recorded_columns(
        "characters",
        {"pronouns": AutoString(), "epitaph": AutoString(), "introduction": AutoString()},
        lambda _row: {"pronouns": "", "epitaph": "", "introduction": ""},
    )
