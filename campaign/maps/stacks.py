"""Gathers a situation's marks by town."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.maps.layout import Layout, Site
from campaign.maps.symbols import BUSY, PIN
from scenarios.core.maps import Feature, Mark, Situation


@dataclass
class Stack:
    """All that stands on one town."""

    site: Site
    pin: Mark | None = None
    provisional: Mark | None = None
    battle: Mark | None = None
    feature: Feature | None = None

    @property
    def marks(self) -> tuple[Mark | None, ...]:
        return self.pin, self.provisional, self.battle

    @property
    def state(self) -> str:
        """The sides that have a mark here, by which the page's script sees what has changed."""
        return "/".join(mark.side if mark else "" for mark in self.marks)

    @property
    def radius(self) -> float:
        return BUSY if self.battle or (self.pin and self.provisional) else PIN[self.site.rank]

    @property
    def note(self) -> str:
        notes = [
            self.feature and self.feature.name,
            _("home") if self.feature and self.feature.home else None,
            self.pin and self.pin.label,
            self.provisional and _("provisional: %(label)s") % {"label": self.provisional.label},
            self.battle and _("battle: %(label)s") % {"label": self.battle.label},
        ]
        return "; ".join(note for note in notes if note)


def stacks(layout: Layout, situation: Situation) -> dict[str, Stack]:
    """Return what stands on each town. Between equal sides every town has a stack, since each shows its kind."""
    pins, won, battles = (
        {mark.town: mark for mark in marks} for marks in (situation.pins, situation.provisional, situation.battles)
    )
    features = {feature.town: feature for feature in situation.features}
    return {
        town: Stack(layout.site[town], pins.get(town), won.get(town), battles.get(town), features.get(town))
        for town in (pins | won | battles if layout.defender else layout.site)
    }
