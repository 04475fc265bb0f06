"""Random old results amended in random campaigns, through the API and on the real database."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from random import Random
from types import SimpleNamespace

import pytest

from campaign.game import audit, dice, ledger, projections, serialize
from scenarios.core.messages import Refusal
from scenarios.engine import timeline
from tests.scenarios import putting_right, random_player
from tests.support.club import folded
from tests.support.selection import also_on_postgres

CAST = {"german": "german", "german2": "german", "soviet": "soviet", "pole": "polish"}
EAGERNESS = {
    **dict.fromkeys(("jump_off", "book", "report", "confirm", "enter_roll", "change_signposts", "play_award"), 1),
    **{"negate": 0.5, "close_bound": 0.12, "dispute": 0.1, "cancel": 0.03},
}
BATTLES, BOUNDS = 8, 3


@pytest.fixture
def random_club(found, monkeypatch):
    def played(seed):
        chance, secrets = Random(seed), (sha256(f"{seed}.{n}".encode()).hexdigest() for n in range(1000))
        monkeypatch.setattr(dice, "secrets", SimpleNamespace(token_hex=lambda size: next(secrets)))
        club = found(cast=CAST, dice=("server", "table")[seed % 2])
        with ledger.writing(club.campaign.pk) as book:
            umpire = book.as_player(book.roster[0])
            while book.state.next_battle <= BATTLES or book.state.bound <= BOUNDS:
                move(book, umpire, chance)
            book.drain()
        return club, chance

    return played


def move(book, umpire, chance):
    if chance.random() < 0.1:
        with suppress(Refusal):
            book.take(book.scenario.sent_action.validate_python(putting_right.any_ruling(book.state, chance)), umpire)
    offers = [x for x in book.scenario.offers(book.state, umpire) if x.action["type"] in EAGERNESS]
    (offer,) = chance.choices(offers, [EAGERNESS[x.action["type"]] for x in offers])
    sent = random_player.fill(offer, chance)
    book.take(book.scenario.sent_action.validate_python(sent, context=umpire.names), umpire)
    book.drain()


def held(club):
    """What the database holds, without folding anything."""
    campaign = club.campaign
    return serialize.state_from(campaign, campaign.state)


def rolls(club):
    return set(club.campaign.rolls.values_list("number", "key", "value"))


def shown(club):
    state, battles = club.state("pole"), club.everything("pole", "battles/")
    past = [club.get("pole", f"?bound={bound}").json()["state"] for bound in range(1, state["bound"])]
    return state, battles, [(each["pins"], each["commands"]) for each in past]


def amend(club, battle, sent):
    campaign, before, rolled = club.campaign, held(club), rolls(club)
    preview = club.post("umpire", "actions/?preview=true", **sent).json()
    assert (club.campaign.head, rolls(club)) == (campaign.head, rolled), "a preview has stored something"
    club.do("umpire", **sent, previewed=preview["previewed"])
    club.work()
    assert rolled <= rolls(club), "a roll has changed"
    assert audit.faults(campaign.pk) == [], "what is stored is not the fold"
    score = club.get("pole", f"battles/{battle.id}/").json()["score"]
    for role in ("invader", "pole"):
        tally = {"ground": 0, "enemy_hq": False} | sent[role]
        assert score[role] == tally["destroyed"] + 50 * tally["ground"] + 100 * tally["enemy_hq"]
    scenario = serialize.scenario_of(campaign)
    events = [x for entry in campaign.entries.all() for x in serialize.parse_events(scenario, entry.events)]
    putting_right.check_others_untouched(before, held(club), battle, events)


def amend_and_amend_back(club, chance):
    original = shown(club)
    old = [b.facts for b in folded(club.campaign).battles.values() if b.facts.status == "resolved"]
    slips = chance.sample(old, 3)
    for battle in slips:
        amend(club, battle, putting_right.any_amendment(battle, chance))
    assert shown(club) != original
    for battle in chance.sample(slips, 3):
        amend(club, battle, putting_right.amendment_back(battle))
    assert shown(club) == original, "amending back has not restored the campaign"


@pytest.mark.parametrize("seed", also_on_postgres(range(6), 0, 1))
def test_amending_keeps_the_fold_the_rolls_and_other_commands_and_can_be_undone(random_club, seed):
    amend_and_amend_back(*random_club(seed))


def forgets_the_rows(patch):
    patch.setattr(projections.Rewrite, "write", lambda rewrite: None)


def rolls_again(patch):
    correct = ledger.Ledger.correct

    def correct_and_roll(book, *given):
        for roll in book.campaign.rolls.all():
            book.campaign.rolls.filter(pk=roll.pk).update(value=roll.value % roll.sides + 1)
        return correct(book, *given)

    patch.setattr(ledger.Ledger, "correct", correct_and_roll)


def _replaying(patch, spoil):
    plan = timeline.plan

    def spoilt(scenario, past, *given):
        planned = plan(scenario, past, *given)
        return replace(planned, replacements=spoil([entry for _at, entry in past.entries()], planned.replacements))

    patch.setattr(timeline, "plan", spoilt)


def drops_every_award(patch):
    _replaying(patch, lambda entries, new: new | {at: () for at, x in enumerate(entries) if x.action.type == "roll"})


def corrects_a_close_only_once(patch):
    def spent(entry):
        return entry.action.type == "close_bound" and entry.events != entry.decided

    _replaying(patch, lambda entries, new: {at: events for at, events in new.items() if not spent(entries[at])})


@pytest.mark.parametrize(
    ("fault", "caught"),
    [
        (forgets_the_rows, "what is stored is not the fold"),
        (rolls_again, "a roll has changed"),
        (drops_every_award, "another command has changed"),
        (corrects_a_close_only_once, "amending back has not restored"),
    ],
)
def test_the_property_catches_a_faulty_correction(random_club, monkeypatch, fault, caught):
    club, chance = random_club(0)
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=caught):
        amend_and_amend_back(club, chance)
