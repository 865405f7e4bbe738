"""Odds. These commands change nothing."""

from msgspec.structs import asdict

from sequelae.campaign import (
    CareForecast,
    CareOdds,
    Convalescence,
    RemedyView,
    WoundPrognosis,
    actions,
    care_caveat,
    care_headings,
    convalescences,
    danger_of,
    hit_odds,
    hit_text,
    mean_loss_text,
    percent,
    place_forecasts,
    remedy_views,
    scar_notice,
)
from sequelae.campaign import prognosis as prognosis_of
from sequelae.cli.call import Call
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.cli.parameters import Attacker, Description, Location, Name, WeaponName, hit_options
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.clock import DAY
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import wound_number
from sequelae.rules.wording.descriptions import money_text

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

    game = call.campaign.game
    views = call.campaign.views
    hit = actions.Hit([name], call.options, by, weapon, location, description or "")
    ((target, found),) = hit_odds(views, hit).items()
    working = [Line(line, "faint", indent=2, hang=2) for line in views.explain_hit(hit)[target]]
    figures = [Line(hit_text(found, game), indent=2)]
    if game.sheet.has_points or found.mean_loss:
        figures.append(Line(mean_loss_text(found), indent=2))
    heart_stops = found.crisis if game.crisis.key == "heart" else 0.0
    return Reply(asdict(found) | {"heart_stops": heart_stops}, [Line(target, "heading"), *working, *figures])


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


def _days_until(moment: int | None, now: int) -> float | None:
    return None if moment is None else _days(moment - now)


def _remedy_json(remedy: RemedyView, now: int) -> JsonObject:
    return {
        "wound": remedy.wound,
        "complication": remedy.complication,
        "grave": remedy.grave,
        "name": remedy.name,
        "kind": remedy.kind,
        "helper": remedy.helper or None,
        "chance": remedy.chance,
        "chance_with_supply": remedy.chance_with_supply,
        "fit_in_days_if_cured": _days_until(remedy.fit_at_if_cured, now),
        "days_saved": remedy.days_saved,
        "retry_in_days": _days_until(remedy.retry_at, now),
        "grave_in_days": _days_until(remedy.grave_at, now),
    }


def _place_json(place: CareForecast) -> JsonObject:
    return {
        "place": place.plan.place,
        "name": place.label,
        "present": place.present,
        "cost": place.plan.cost,
        "fit_in_days": _days(place.ahead.fit_in),
        "kills": place.ahead.kills,
        "sequela": place.sequela,
        "bill": place.ahead.bill,
        "debt": place.debt,
    }


def _outlook_lines(game: Game, ahead: Convalescence) -> list[Line]:
    """Return the one likely date and the one risk, then the likely bill if the care has a price."""
    lines = [Line(f"{ahead.fit_text}. {ahead.risk_text}".strip(), ahead.tone)]
    if ahead.cure:
        lines.append(Line(ahead.cure_text, hang=2))
    if ahead.bill:
        lines.append(Line(_("Likely bill: {amount}.").format(amount=money_text(game, ahead.bill))))
    return lines


def _remedy_lines(remedies: list[RemedyView]) -> list[Line]:
    if not remedies:
        return []
    lines = [Line(f"{wound_number(remedy.wound)} {remedy.summary}", indent=2, hang=3) for remedy in remedies]
    return [Line(), Line(_("Remedies"), "heading"), *lines]


def _place_lines(game: Game, places: list[CareForecast]) -> list[Line]:
    if not places:
        return []
    by_sequela = CareForecast.risk_only_a_sequela(places)
    rows = [["", _("Place"), _("Likely fit"), _("Sequela") if by_sequela else _("Kills"), _("Likely bill"), _("Debt")]]
    for place in places:
        debt = money_text(game, place.debt) if place.debt else ""
        mark = "▸" if place.present else ""
        risk = place.sequela_text if by_sequela else percent(place.ahead.kills)
        rows.append([mark, place.label, place.day_text, risk, place.bill_text, debt])
    return [Line(), *columns(rows, indent=0)]


@topic.command("prognosis", N_("Give the risk of death, and the odds of healing of each wound."), rolls=False)
def prognosis(call: Call, name: Name) -> Reply:

    found = prognosis_of(call.campaign.views, name)
    danger = danger_of(call.campaign.views, name, wait=True)
    ahead = convalescences(call.campaign.views, [danger.character]).get(danger.character)
    game = call.campaign.game
    now = call.campaign.views.table(healed=False).clock
    remedies = list(remedy_views(call.campaign.views, name).values())
    is_healing = ahead is not None and ahead.fit_in != 0 and not danger.can_be_helped
    places = place_forecasts(call.campaign.views, name) if is_healing else []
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
        "kills": ahead.kills if ahead else None,
        "forecast_exact": ahead.exact if ahead else True,
        "bill": ahead.bill if ahead else None,
        "cure": asdict(ahead.cure) if ahead and ahead.cure else None,
        "remedies": [_remedy_json(remedy, now) for remedy in remedies],
        "places": [_place_json(place) for place in places],
        "wounds": [_wound_json(wound) for wound in found.wounds],
    }
    threatened = [Line(danger.sentence, danger.tone)] if untreated or (danger.can_be_helped and not found.dead) else []
    if found.dead or not (found.wounds or threatened or is_healing):
        message = _("{name} is dead.") if found.dead else _("{name} has no wound to heal.")
        return Reply(value, [Line(message.format(name=found.name))])
    lines = [Line(found.name, "heading"), *threatened]
    if ahead and not danger.can_be_helped:
        lines += _outlook_lines(game, ahead)
    lines += [*_remedy_lines(remedies), *_place_lines(game, places)]
    if found.wounds and (remedies or places):
        lines.append(Line())
    lines += [*(line for wound in found.wounds for line in _wound_lines(wound)), Line()]
    if any(wound.cares for wound in found.wounds):
        lines.append(Line(care_caveat(), "faint"))
    return Reply(value, lines)
