"""What the coach finds at one turn. Every risk is a chance of losing the game, from 0 to 1."""

from typing import Any, NamedTuple

from games.engine import Card

# A card whose risk is less than this above the best one's is as good as it.
LEAST_GAP = 0.03


class Comparison(NamedTuple):
    """A card that was better beyond the noise of so many `deals`. With none, it was solved."""

    card: Card
    risk: float
    deals: int


class Judgement(NamedTuple):
    """`risk` is the played card's, and `risks` has every playable card's. `lines` has, for a few
    of the good cards, those that were played or drawn from then on in one way that it could go."""

    risk: float
    better: Comparison | None
    risks: dict[Card, float]
    lines: dict[Card, list[Card]]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Judgement":
        """Release 0.1.0 stored the first two fields alone."""
        risk, better, *rest = stored
        risks, lines = rest or ({}, {})
        return cls(risk, Comparison(*better) if better else None, risks, lines)

    def filled_in_from(self, fresh: "Judgement", played: Card) -> "Judgement":
        """The verdict and its figures stand. Other cards keep their distance from the played."""
        shift = self.risk - fresh.risk
        risks = {card: min(1.0, max(0.0, risk + shift)) for card, risk in fresh.risks.items()}
        risks[played] = self.risk
        if better := self.better:
            twins = (c for c, risk in fresh.risks.items() if risk == fresh.risks[better.card])
            risks |= {card: better.risk for card in (*twins, better.card) if card != played}
        return self._replace(risks=risks)

    @property
    def good(self) -> list[Card]:
        """After a mistake: the better card, and then each other one that is as good."""
        if not (better := self.better):
            return []
        near = (card for card, risk in self.risks.items() if risk - better.risk < LEAST_GAP)
        return list(dict.fromkeys([better.card, *sorted(near, key=self.risks.__getitem__)]))

    @property
    def mattered(self) -> bool:
        """Whether there was a mistake to be made."""
        risks = self.risks.values()
        return bool(self.better) or max(risks, default=0) - min(risks, default=0) >= LEAST_GAP
