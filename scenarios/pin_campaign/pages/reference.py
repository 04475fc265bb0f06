"""The rules page, made from this campaign's own tables and house rules."""

from scenarios.core.house_rules import in_words
from scenarios.core.i18n import listed
from scenarios.core.presentation import Ask, Context
from scenarios.pin_campaign import phrases
from scenarios.pin_campaign.house_rules import house_rules_for
from scenarios.pin_campaign.lists import restrictions
from scenarios.pin_campaign.pack import Band, Pack, die_of
from scenarios.pin_campaign.play import battle_terms, ranking
from scenarios.pin_campaign.state import Sabotage, State


def bands(state: State) -> list[tuple[Band, int | None]]:
    """Return each band of victory with its highest margin."""
    found = state.pack.scoring.bands
    return [(band, above.margin - 1 if above else None) for band, above in zip(found, (*found[1:], None), strict=True)]


def _features(pack: Pack) -> dict[str, bool]:
    """Return which features the pack uses, so that the page can leave out the rules that do not apply."""
    return {
        "rivals": len(pack.invaders) > 1,
        "grants": any(row.grant or row.permits for row in pack.awards),
        "intelligence": any(row.intelligence for row in pack.awards),
        "signposts": any(row.moves_pin for row in pack.espionage),
        "aircraft": restrictions.has_aircraft(pack),
        "divisional": any(group.divisional for group in pack.lists.groups),
        "mechanised": any(group.mechanised for group in pack.lists.groups),
    }


def rules(ask: Ask[State]) -> Context:
    state, pack = ask.state, ask.state.pack
    return {
        "pack": pack,
        "rules": state.rules,
        "invaders": listed(side.people for side in pack.invaders),
        "towns": len(state.board.towns),
        "cities": ranking.cities_kept(state),
        "has": _features(pack),
        "tie": pack.scoring.bands[0].margin - 1,
        "dice": {"awards": die_of(pack.awards), "espionage": die_of(pack.espionage)},
        "misdirection": phrases.signposts(state),
        "implied": [
            (trait.name, getattr(pack.words, trait.among[0])) for trait in pack.lists.traits if len(trait.among) == 1
        ],
        "fields": {
            kind: {"field": field, "shares": battle_terms.shares(state, kind, state.rules.points)}
            for kind, field in pack.fields.items()
        },
        "bands": bands(state),
        "groups": [(side, [each for each in pack.lists.groups if each.side == side.id]) for side in pack.side.values()],
        "limits": [(words, state.lifted.get(limit)) for limit, words in restrictions.limits(pack).items()],
        "classes": state.classes or pack.lists.classes,
        "awards": [(row, phrases.lifetime(row.lasts)) for row in pack.awards],
        "own_awards": [(own, phrases.lifetime(own.lasts)) for own in state.own_awards],
        "espionage": [(row, phrases.sabotage(state, Sabotage(effect=row.id, roll=0))) for row in pack.espionage],
        "house_rules": list(in_words(house_rules_for(pack), state.rules)),
    }
