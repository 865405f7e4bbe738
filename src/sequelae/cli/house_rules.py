"""Rule values, read and written as in TOML."""

import json
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import JsonValue

from sequelae.campaign import LONG_TABLES, Campaign, Outcome, RuleValue, changes_of
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.exchange.rule_files import to_toml
from sequelae.exchange.toml import with_quoted_bonuses
from sequelae.i18n import _
from sequelae.rules.raw_tables import leaves
from sequelae.rules.vocabulary import ORIGINS
from sequelae.text import clean, shortened


def under(rules: Sequence[RuleValue], key: str) -> list[RuleValue]:
    """Return the rules at or under a dotted key, and refuse a key that has none."""
    if found := [rule for rule in rules if f"{rule.key}.".startswith(f"{key}.")]:
        return found
    tables = ", ".join(dict.fromkeys(rule.key.partition(".")[0] for rule in rules))
    message = _("There is no rule “{key}”. Keys start with {candidates}.")
    raise Refused(message.format(key=shortened(key), candidates=tables), field="key")


def listing(rules: Sequence[RuleValue], key: str | None) -> Reply:
    """Return the reply of `rules list`. With no key, the text leaves out the unchanged values of long tables."""

    chosen = rules if key is None else under(rules, key)
    rows: list[tuple[str, str]] = []
    folded: Counter[str] = Counter()
    for rule in chosen:
        table = rule.key.partition(".")[0]
        if key is None and table in LONG_TABLES and rule.origin != "table":
            folded[table] += 1
        else:
            rows.append((_(ORIGINS[rule.origin]), f"{rule.key} = {json.dumps(rule.value, ensure_ascii=False)}"))
    lines = columns(rows, indent=0)
    if folded:
        hint = _("For the long tables, add “list” and one of: {tables}.").format(tables=", ".join(folded))
        lines += [Line(), Line(hint, "faint")]
    return Reply([{"key": rule.key, "value": rule.value, "origin": rule.origin} for rule in chosen], lines)


def _value(key: str, text: str) -> JsonValue:

    name = "penalty" if key.endswith(".penalty") else "value"
    try:
        value: JsonValue = tomllib.loads(with_quoted_bonuses(f"{name} = {text}"))[name]
        json.dumps(value, allow_nan=False)  # No rule is a date or an infinity.
    except (ValueError, TypeError, RecursionError):
        if not text or text[0] in "[{\"'":
            message = _('{key} takes a TOML value, like 3, true, "2d6" or [1, 10], not “{text}”.')
            raise Refused(message.format(key=shortened(key), text=shortened(text)), field=key) from None
        return text  # The shell has eaten the quotes of a string such as "2d6".
    return value


def parse(texts: Mapping[str, object]) -> JsonObject:
    """Return typed TOML values by their dotted keys. An inline table sets each of its keys."""

    return dict(leaves({clean(key): _value(key, clean(str(text))) for key, text in texts.items()}))


def export(campaign: Campaign, path: Path, *, everything: bool, force: bool) -> Reply:
    """Write house rules to a TOML file, and return the reply of `rules export`."""

    files.write(path, to_toml(campaign.views, everything=everything).encode(), campaign.path, force=force, shared=True)
    lines = [Line(_("The rules are in {path}").format(path=path), wraps=False)]
    if not everything and all(rule.origin != "table" for rule in campaign.views.rules()):
        lines.append(Line(_("This table has changed no rule. Add --all to write every value."), "faint"))
    return Reply({"path": str(path)}, lines)


def changes(outcome: Outcome) -> list[Line]:
    """Return a line for each rule value that an action changed."""

    return columns((key, f"{shortened(old)} → {shortened(new)}") for key, old, new in changes_of(outcome))
