"""Odds. These commands change nothing."""

from msgspec.structs import asdict

from sequelae.campaign import (
    CareOdds,
    WoundPrognosis,
    actions,
    care_caveat,
    care_headings,
    convalescences,
    danger_of,
    hit_odds,
    hit_text,
    mean_loss_text,
    scar_notice,
)
from sequelae.campaign import prognosis as prognosis_of
from sequelae.cli.call import Call
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.cli.parameters import Attacker, Description, Location, Name, WeaponName, hit_options
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.clock import DAY

topic = Topic(N_("Odds"))


@topic.command("odds", N_("Give the exact odds of a hit, without dealing it."), hit_options, rolls=False)
def odds(
    call: Call,
    name: Name,
    by: Attacker = None,
    weapon: WeaponName = None,
    location: Location = None,
    description: Description = None,
) -> Reply:

    views = call.campaign.views
    hit = actions.Hit([name], call.options, by, weapon, location, description or "")
    ((target, found),) = hit_odds(views, hit).items()
    working = [Line(line, "faint", indent=2, hang=2) for line in views.explain_hit(hit)[target]]
    figures = [Line(hit_text(found), indent=2), Line(mean_loss_text(found), indent=2)]
    return Reply(asdict(found), [Line(target, "heading"), *working, *figures])


def _days(seconds: float | None) -> float | None:
    return None if seconds is None else seconds / DAY


def _care_json(care: CareOdds) -> JsonObject:
    recovery = care.recovery
    days = {"mean_days": _days(recovery.mean), "nine_in_ten_days": _days(care.nine_in_ten)}
    return {"heals": recovery.heals, "kills": recovery.kills, **days, "sequela": recovery.sequela}


def _wound_json(wound: WoundPrognosis) -> JsonObject:
    named: JsonObject = {"number": wound.number, "state": wound.state}
    if wound.state == "unstable":
        return named | {"death_next_check": wound.death_next_check}
    never: JsonObject = {"heals": 0.0, "kills": None, "mean_days": None, "nine_in_ten_days": None, "sequela": None}
    cares = {care.level: _care_json(care) for care in wound.cares}
    return named | (_care_json(wound.present) if wound.present else never) | {"scar": wound.scars, "cares": cares}


def _wound_lines(wound: WoundPrognosis) -> list[Line]:

    lines = [Line(wound.label, "bad" if wound.death_next_check is None else "grave")]
    if wound.death_next_check is not None:
        lines.append(Line(wound.summary, indent=2))
    if wound.cares:
        rows = [["▸" if care.present else "", *care.cells] for care in wound.cares]
        lines += columns([["", *care_headings()], *rows], indent=0)
        lines += [Line(note, "faint", indent=3, hang=2) for note in wound.assumptions]
    if wound.scars:
        lines.append(Line(scar_notice(), "faint", indent=3))
    return lines


@topic.command("prognosis", N_("Give the risk of death, and the odds of healing of each wound."), rolls=False)
def prognosis(call: Call, name: Name) -> Reply:

    found = prognosis_of(call.campaign.views, name)
    danger = danger_of(call.campaign.views, name, wait=True)
    ahead = convalescences(call.campaign.views, [danger.character]).get(danger.character)
    figures = [] if found.dead else [danger.untreated, *filter(None, [danger.treated])]
    untreated = None if found.dead else danger.untreated.death
    treated = danger.treated.death if danger.treated and not found.dead else None
    value: JsonObject = {
        "name": found.name,
        "death_untreated": untreated,
        "death_treated": treated,
        "death_exact": all(figure.exact for figure in figures),
        "helper": (treated is not None and danger.helper) or None,
        "fit_in_days": _days(ahead.fit_in) if ahead else None,
        "wounds": [_wound_json(wound) for wound in found.wounds],
    }
    threatened = [Line(danger.sentence, danger.tone)] if untreated or (danger.can_be_helped and not found.dead) else []
    if found.dead or not (found.wounds or threatened):
        message = _("{name} is dead.") if found.dead else _("{name} has no wound to heal.")
        return Reply(value, [Line(message.format(name=found.name))])
    lines = [Line(found.name, "heading"), *threatened]
    if ahead and not danger.can_be_helped:
        lines.append(Line(f"{ahead.fit_text}. {ahead.risk_text}".strip(), ahead.tone))
    lines += [*(line for wound in found.wounds for line in _wound_lines(wound)), Line()]
    if any(wound.cares for wound in found.wounds):
        lines.append(Line(care_caveat(), "faint"))
    return Reply(value, lines)
