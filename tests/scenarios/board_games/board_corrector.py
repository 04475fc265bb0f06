"""A seeded corrector who knows no game: he changes whatever figures the list of entries gives him."""

from scenarios.board_games.shared.corrections.figures import with_values
from scenarios.core.messages import Refusal


def entries(table, username):
    return table.scenario.retyping.typed_entries(table.start, table.entries, table.viewer(username))


def entry(table, username, id):
    return next(each for each in entries(table, username) if each.id == id)


def amendment(id, figures, **more):
    return {"type": "amend_entry", "entry": id, "figures": figures, "reason": "A slip", **more}


def voiding(id):
    return {"type": "void_entry", "entry": id, "reason": "A slip"}


def restoring(id):
    return {"type": "restore_entry", "entry": id, "reason": "No slip after all"}


def moments(table, username):
    return table.scenario.retyping.past_moments(table.start, table.entries, table.viewer(username))


def adding(moment, type, **fields):
    return {"type": "add_entry", "moment": moment, "action": {"type": type, **fields}, "reason": "Forgotten"}


def random_addition(past, own, chance):
    """Every type of entry is as likely as any other. Names and hexes come from the entries in `own`."""
    offered = [(moment, each) for moment in past for each in moment.additions]
    kind = chance.choice(sorted({each.action["type"] for _moment, each in offered}))
    moment, chosen = chance.choice([pair for pair in offered if pair[1].action["type"] == kind])
    typed = {}
    for figure in chosen.figures:
        if figure.value is None and (figure.blank is None or chance.random() < 3 / (3 + len(chosen.figures))):
            like = [x.value for each in own for x in each.figures if x.field == figure.field and x.value is not None]
            typed[figure.field] = _another(figure, like, chance)
    return adding(moment.id, **with_values(chosen.action, typed)) | {"waive": chance.random() < 0.5}


def _another(figure, like, chance):
    """`like` holds what this field has been in other entries, which is where hexes and names come from."""
    if figure.blank is not None and figure.value is not None and chance.random() < 0.2:
        return None
    if figure.options:
        return chance.choice(figure.options)[0]
    if figure.kind == "number" or isinstance(figure.value, int | float):
        return chance.choice([0, 1, 2, 3, 4, 5, 6, 9, 40, (figure.value or 0) + 1, (figure.value or 0) // 2])
    return chance.choice([*like, ["H2526"] if figure.kind == "words" else chance.choice(["H2526", "7"])])


def random_correction(own, chance):
    """What is sent, and for which of these entries. Every type of entry is as likely as any other."""
    kind = chance.choice(sorted({each.type for each in own}))
    alike = [each for each in own if each.type == kind]
    chosen = chance.choice(alike)
    if chosen.status == "voided" or (chosen.status == "amended" and chance.random() < 0.3):
        return restoring(chosen.id), chosen
    if chosen.can_void and (not chosen.figures or chance.random() < 0.3):
        return voiding(chosen.id), chosen
    typed = {}
    for figure in chance.choices(chosen.figures, [1 + 5 * (x.value is not None) for x in chosen.figures], k=2):
        like = [x.value for each in alike for x in each.figures if x.field == figure.field and x.value is not None]
        typed[figure.field] = _another(figure, like, chance)
    return amendment(chosen.id, typed, waive=chance.random() < 0.5), chosen


def allowed_correction(table, chance, tries=6):
    """Who sends what, for which entry, and its preview."""
    for _ in range(tries):
        username = chance.choice(["umpire", *table.usernames])
        if own := entries(table, username):
            sent, chosen = random_correction(own, chance)
            try:
                return username, sent, chosen, table.preview(username, sent)
            except Refusal as refusal:
                assert str(refusal), "a refusal names its cause"
    return None
