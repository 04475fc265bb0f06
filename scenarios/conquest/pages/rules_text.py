"""The rules of one conquest, written from its pack. They say only what it uses."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scenarios.battles.phrases import sentences
from scenarios.conquest import phrases
from scenarios.conquest.house_rules import ConquestRules
from scenarios.conquest.pack import ConquestPack, Grade, Handful, PlaceKind, Purchase, RollTable, in_use
from scenarios.conquest.state import State
from scenarios.core.i18n import _, capital, listed, ngettext
from scenarios.core.presentation import Ask, Context


class Paragraph(NamedTuple):
    rule: str
    text: str
    rows: tuple[tuple[str, str], ...] = ()
    """A short table that goes with it."""


def page(ask: Ask[State]) -> Context:
    pack = ask.state.pack
    return {"pack": pack, "sections": sections(pack, ask.state.rules)}


def sections(pack: ConquestPack, rules: ConquestRules) -> list[tuple[str, list[Paragraph]]]:
    """Return each heading with its paragraphs."""
    found = (
        (_("Who fights"), [Paragraph("Q1", _sides(pack)), *_places(pack)]),
        (_("A battle"), list(_battles(pack, rules))),
        (_("Rewards"), list(_rewards(pack))),
        (_("Winning"), [Paragraph("Q12", _score(pack)), Paragraph("Q13", _ending(pack, rules))]),
        (_("The umpire"), list(_umpire())),
    )
    return [(heading, paragraphs) for heading, paragraphs in found if paragraphs]


def _words(pack: ConquestPack) -> dict[str, Any]:
    return pack.words.model_dump()


def _either(items: list[str]) -> str:
    *rest, last = items
    return _("{rest} or {last}", rest=", ".join(rest), last=last) if rest else last


def _sides(pack: ConquestPack) -> str:
    if pack.solo:
        return _("Every player fights for himself, and anyone can join at any time.")
    sides = _either([side.name for side in pack.sides])
    return _(
        "You fight for {names}, and anyone can join at any time. The umpire can have you stand in for another {side}.",
        names=sides,
        **_words(pack),
    )


def of_kind(pack: ConquestPack, kind: PlaceKind) -> tuple[str, str]:
    return kind.name, sentences(_("Worth {value:,}.", value=kind.value), *phrases.gives(pack, kind))


def _places(pack: ConquestPack) -> Iterator[Paragraph]:
    places, words = in_use(pack.places), _words(pack)
    if not places:
        return
    kinds = tuple(of_kind(pack, kind) for kind in pack.kinds_in_play)
    alike = len({text for _name, text in kinds}) == 1
    told = sentences(
        ngettext("There is {n} {place}.", "There are {n} {places}.", len(places), **words),
        _("Each is {gives}", gives=kinds[0][1][:1].lower() + kinds[0][1][1:]) if alike else "",
        _("Some have terms of their own, which their pages give.") if any(each.differences for each in places) else "",
        _("A home is never at stake.") if any(place.home for place in places) else "",
        _("Each {side} is dealt {n} by lot as it enters.", n=pack.deal, **words) if pack.deal and not pack.solo else "",
        _("You are dealt {n} by lot when you join.", n=pack.deal) if pack.deal and pack.solo else "",
        _("Another copy of them all is added when too few are left.") if pack.more_decks else "",
    )
    yield Paragraph("Q2", told, () if alike else kinds)
    if pack.reach == "adjacent" and not pack.front:
        text = _(
            "You can attack the {places} next to those that your {side} holds or, if none is open to you, any.", **words
        )
        yield Paragraph("Q3", text)


def of_schedule(pack: ConquestPack) -> str:
    first, *later = pack.schedule
    if not later:
        return _("Each army has {points:,} points.", points=first.points)
    steps = (_("{points:,} from {round} {n}", points=step.points, n=step.round, **_words(pack)) for step in later)
    return _("Each army has {points:,} points at first, then {steps}.", points=first.points, steps=listed(steps))


def of_catching_up(pack: ConquestPack) -> str:
    underdog = pack.underdog and _(
        "Whoever trails adds {step:,} for each point of score that he is behind, up to {most:,}.", **dict(pack.underdog)
    )
    cap = "" if pack.most_for_good is None else _("Lasting bonuses stop at {most:,}.", most=pack.most_for_good)
    return sentences(underdog or "", cap)


def _battles(pack: ConquestPack, rules: ConquestRules) -> Iterator[Paragraph]:
    words, stakes = _words(pack), bool(in_use(pack.places)) and not pack.front
    stake = _(
        "The attacker may name one {place} as the stake. If it is held, the defender fights for its holder.", **words
    )
    booking = _("Any two opponents can play, as often as they like, each with up to two partners.")
    yield Paragraph("Q4", sentences(booking, stake if stakes else ""))
    yield Paragraph("Q18", _("Or send a challenge, which lapses at the close unless it is accepted."))
    yield Paragraph(
        "Q5", sentences(of_schedule(pack), of_catching_up(pack), _("Points are fixed when the battle is booked."))
    )
    tallies = listed(each.name for each in in_use(pack.tallies))
    report = _("Play any game you like. One of you reports who won, and the other confirms it or disputes it.")
    close = _("The close of the {round} confirms an undisputed report, and other battles carry over.", **words)
    yield Paragraph("Q6", sentences(report, tallies and _("Each reports his {tallies}.", tallies=tallies), close))
    if pack.front:
        front = _(
            "A battle has the mission of the attacker's next {place}. At the close, the {side} with more wins in "
            "that {round} takes its next {place}.",
            **words,
        )
        yield Paragraph("Q7", front)
    elif stakes:
        yield Paragraph("Q7", _taking(pack))
    if rules.force_lists:
        yield Paragraph(
            "Q16", _("You can file a list of names and points. It is secret until the result is confirmed.")
        )


def _taking(pack: ConquestPack) -> str:
    grades = in_use(pack.results)
    taking = [grade.name for grade in grades if grade.takes]
    if not taking:
        return _("No result takes the stake.")
    unheld = _("A defender who wins takes it only if nobody holds it and he could have attacked it.")
    return sentences(
        _("An attacker who wins takes the stake at the close."),
        unheld if pack.reach == "adjacent" else _("A defender who wins takes it only if nobody holds it."),
        _("Only this takes it: {grades}.", grades=_either(taking)) if len(taking) < len(grades) else "",
    )


def grade_row(pack: ConquestPack, grade: Grade) -> tuple[str, str]:
    winner, loser = (phrases.amounts(pack, each) for each in (grade.winner, grade.loser))
    return grade.name, sentences(winner and f"{winner}.", loser and _("The loser gets {amounts}.", amounts=loser))


def of_tallies(pack: ConquestPack) -> Iterator[str]:
    for tally in in_use(pack.tallies):
        if tally.counter:
            yield _(
                "{tally} will add to your {name}.", tally=capital(tally.name), name=pack.counter[tally.counter].name
            )


def _counters(pack: ConquestPack) -> Iterator[str]:
    for counter in in_use(pack.counters):
        if counter.of == "side" and not pack.solo:
            yield _("Each {side} shares its {name}.", name=counter.name, **_words(pack))
        if counter.start:
            yield _("You start with {amount}.", amount=phrases.amounts(pack, {counter.id: counter.start}))
        if counter.by_umpire:
            yield _("The umpire can hand out {name}.", name=counter.name)
    yield from of_tallies(pack)
    if pack.rewarded:
        one, words = pack.rewarded, _words(pack)
        yield ngettext(
            "Only your first battle of each {round} is rewarded.",
            "Only your first {n} battles of each {round} are rewarded.",
            one,
            **words,
        )


def of_purchase(pack: ConquestPack, purchase: Purchase) -> str:
    cost = phrases.amounts(pack, {purchase.counter: purchase.cost})
    return sentences(cost and f"{cost}.", purchase.text, phrases.effect(pack, purchase.effect))


def _rewards(pack: ConquestPack) -> Iterator[Paragraph]:
    draw = phrases.amounts(pack, pack.draw)
    results = (*(grade_row(pack, grade) for grade in in_use(pack.results)), (_("Draw"), draw and f"{draw}."))
    rows, counters = tuple(row for row in results if row[1]), sentences(*_counters(pack))
    if rows or counters:
        yield Paragraph("Q8", sentences(_("A result pays when it is confirmed.") if rows else "", counters), rows)
    if any(each.income for each in pack.kinds_in_play) or any(each.income for each in in_use(pack.places)):
        yield Paragraph("Q9", _("Income is paid at the close, after {places} have changed hands.", **_words(pack)))
    if purchases := in_use(pack.purchases):
        bought = ((each.name, of_purchase(pack, each)) for each in purchases)
        yield Paragraph("Q10", _("You can buy at any time, but not with what you lack."), tuple(bought))
    yield from (table_paragraph(pack, table) for table in in_use(pack.tables))


def table_paragraph(pack: ConquestPack, table: RollTable) -> Paragraph:
    words = {"name": table.name, "dice": table.dice, **_words(pack)}
    whose = {"each_side": _("each {side}", **words), "each_player": _("each player"), "everyone": _("everyone at once")}
    text = {
        "booking": _("{name}: {dice} is rolled when a battle is booked. Any effect goes to the attacker.", **words),
        "win": _("{name}: the winner rolls {dice}.", **words),
        "draw": _("{name}: after a draw, each rolls {dice}.", **words),
        "loss": _("{name}: the loser rolls {dice}.", **words),
        "close": _("{name}: at the close, {dice} is rolled for {whose}.", whose=whose[table.rolled_for], **words),
        "umpire": _("{name}: {dice} is rolled when the umpire says.", **words),
    }[table.when]
    lows = (Handful.of(table.dice).number, *(row.up_to + 1 for row in table.rows))
    rows = (
        (str(low) if low == row.up_to else f"{low}–{row.up_to}", sentences(row.text, phrases.effect(pack, row.effect)))
        for low, row in zip(lows, table.rows, strict=False)
    )
    return Paragraph("Q11", text, tuple(rows))


def _score(pack: ConquestPack) -> str:
    parts = [_("the worth of the {places} held", **_words(pack))] if in_use(pack.places) else []
    parts += [counter.name for counter in in_use(pack.counters) if counter.scores]
    if not parts:
        return _("Whoever has the most wins leads.")
    return _("The score is {parts}. Most wins breaks a tie.", parts=_(" plus ").join(parts))


def _ending(pack: ConquestPack, rules: ConquestRules) -> str:
    words, first, ways = _words(pack), pack.ending.score_from, []
    if rules.last_round:
        ways.append(_("after {round} {n}", n=rules.last_round, **words))
    if rules.winning_score:
        score = _("at a close when somebody has a score of {score:,}", score=rules.winning_score)
        ways.append(_("{score} from {round} {n} on", score=score, n=first, **words) if first > 1 else score)
    if pack.ending.every_place:
        ways.append(_("when one {side} holds every {place}", **words))
    return _("The campaign ends {ways}. The leader wins.", ways=_either([*ways, _("when the umpire says")]))


def _umpire() -> Iterator[Paragraph]:
    yield Paragraph("Q14", _("The umpire can make a ruling, and everyone sees his reason."))
    yield Paragraph("Q15", _("He can correct any result. Later battles stand, and no die is rolled twice."))
    yield Paragraph("Q17", _("On a club night he can have everyone who came paired."))
