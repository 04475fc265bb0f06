"""What the players will read about each part of a document, taken from the campaign's own page of rules."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from pydantic import ValidationError

from scenarios.conquest import phrases
from scenarios.conquest.house_rules import from_pack
from scenarios.conquest.pack import ConquestPack, in_use
from scenarios.conquest.pages import rules_text
from scenarios.conquest.pages.rules_text import Paragraph
from scenarios.core.authoring import Document
from scenarios.core.i18n import _, capital


def _paragraphs(pack: ConquestPack, *rules: str) -> list[Paragraph]:
    sections = rules_text.sections(pack, from_pack(pack))
    return [each for _heading, paragraphs in sections for each in paragraphs if each.rule in rules]


def _rows(rows: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{capital(name)}: {text}" for name, text in rows if text]


def _told(pack: ConquestPack, *rules: str) -> list[str]:
    return [text for each in _paragraphs(pack, *rules) for text in (each.text, *_rows(each.rows))]


class Sentences:
    """Each method returns sentences, or none while a fault is in the way. That has a finding of its own."""

    def __init__(self, document: Document) -> None:
        self._pack = None
        with suppress(ValidationError):
            self._pack = ConquestPack.model_validate(document | {"backdrop": {}})

    def _of(self, tell: Callable[[ConquestPack], Iterable[str]]) -> list[str]:
        with suppress(KeyError):
            return [text for text in tell(self._pack) if text] if self._pack else []
        return []

    def rule(self, *rules: str) -> list[str]:
        """Return the text of some rules, without their tables."""
        return self._of(lambda pack: (each.text for each in _paragraphs(pack, *rules)))

    def schedule(self) -> list[str]:
        return self._of(lambda pack: [rules_text.of_schedule(pack)])

    def catching_up(self) -> list[str]:
        return self._of(lambda pack: [rules_text.of_catching_up(pack)])

    def kind(self, at: int) -> list[str]:
        return self._of(lambda pack: [rules_text.of_kind(pack, pack.kinds[at])[1], pack.kinds[at].mission])

    def place(self, at: int) -> list[str]:
        def tell(pack: ConquestPack) -> list[str]:
            terms = pack.kind[pack.places[at].kind].but(**pack.places[at].differences)
            return [rules_text.of_kind(pack, terms)[1], terms.mission]

        return self._of(tell)

    def grade(self, at: int) -> list[str]:
        return self._of(lambda pack: _rows([rules_text.grade_row(pack, pack.results[at])]))

    def draw(self) -> list[str]:
        return self._of(lambda pack: [f"{_('Draw')}: {told}." for told in [phrases.amounts(pack, pack.draw)] if told])

    def counter(self, at: int) -> list[str]:
        """Return what the rules of rewards would say if this counter were the only one, and how the score is made."""

        def tell(pack: ConquestPack) -> list[str]:
            own = pack.counters[at]
            alone = ConquestPack.model_validate(
                {name: getattr(pack, name) for name in ("name", "words", "sides", "results", "draw")}
                | {"counters": [each.but(retired=each.retired or each is not own) for each in pack.counters]}
                | {"tallies": [each for each in pack.tallies if each.counter == own.id]}
            )
            return [*_told(alone, "Q8"), *(_told(pack, "Q12") if own.scores else ())]

        return self._of(tell)

    def income(self) -> list[str]:
        def tell(pack: ConquestPack) -> list[str]:
            paying = (rules_text.of_kind(pack, kind) for kind in pack.kinds_in_play if kind.income)
            return [*_told(pack, "Q9"), *_rows(paying)]

        return self._of(tell)

    def purchase(self, at: int) -> list[str]:
        return self._of(lambda pack: [rules_text.of_purchase(pack, pack.purchases[at])])

    def table(self, at: int) -> list[str]:
        return self._of(lambda pack: [rules_text.table_paragraph(pack, pack.tables[at]).text])

    def table_rows(self, at: int) -> list[str]:
        return self._of(lambda pack: _rows(rules_text.table_paragraph(pack, pack.tables[at]).rows))

    def tally(self, at: int) -> list[str]:
        def tell(pack: ConquestPack) -> list[str]:
            alone = pack.but(tallies=(pack.tallies[at],))
            return [
                *(_("Each reports his {tallies}.", tallies=each.name) for each in in_use(alone.tallies)),
                *rules_text.of_tallies(alone),
            ]

        return self._of(tell)
