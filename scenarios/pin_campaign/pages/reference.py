"""The rules page, made from this campaign's own tables and house rules."""

from scenarios.house_rules import in_words
from scenarios.pin_campaign import booking, phrases, ranking
from scenarios.pin_campaign.house_rules import house_rules_for
from scenarios.pin_campaign.state import Sabotage, State
from scenarios.showing import Ask, Context
from scenarios.words import listed


def rules(ask: Ask[State]) -> Context:
    state, pack = ask.state, ask.state.pack
    bands, cities = pack.scoring.bands, ranking.cities_kept(state)[1]
    return {
        "pack": pack,
        "rules": state.rules,
        "invaders": listed(side.people for side in pack.invaders),
        "towns": len(state.board.towns),
        "cities": cities,
        "cities_to_hold": (cities + 1) // 2,
        "fields": {
            kind: {"field": field, "shares": booking.shares(state, kind, state.rules.points)}
            for kind, field in pack.fields.items()
        },
        "bands": [(band, above and above.margin - 1) for band, above in zip(bands, (*bands[1:], None), strict=True)],
        "awards": [(row, phrases.lifetime(row.lasts)) for row in pack.awards],
        "espionage": [(row, phrases.sabotage(state, Sabotage(effect=row.id, roll=0))) for row in pack.espionage],
        "house_rules": list(in_words(house_rules_for(pack), state.rules)),
    }
