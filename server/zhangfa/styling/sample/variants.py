"""A role's main look, and a short decision list of the other looks that it consistently has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from zhangfa.styling.sample.observing import Example
from zhangfa.styling.sample.surroundings import Seen
from zhangfa.styling.sample.voting import ASPECTS, Ballot, Choice
from zhangfa.templates.conditions import When

Condition = Mapping[str, tuple[str, ...]]

# A variant must set right more paragraphs than its conditions cost. House rules speak of parts and
# languages, so one paragraph proves those; a link with the neighbours may well be chance.
_COSTS = {"part": 0.8, "under": 0.8, "language": 0.8, "in_table": 0.8, "header_row": 0.8}
_OTHER_COST = 1.2
_COST_OF_ANOTHER_VALUE = 0.8
_LEAST_SHARE = 0.002
_LEAST_AGREEMENT = 0.6
_MOST_VARIANTS = 8
_MOST_VALUES = 4
_FEW = 2  # paragraphs, among which none can be called a stray


class Other(NamedTuple):
    condition: Condition
    seen: Seen
    examples: list[Example]


class Looks(NamedTuple):
    main: Seen
    others: list[Other]
    """The first whose condition holds is taken."""
    alike: int
    """The paragraphs whose fonts, size, alignment and indents these looks give."""


class _Rule(NamedTuple):
    profit: float
    condition: Condition
    members: int
    choices: list[Choice]


def vote(examples: Sequence[Example]) -> Looks:
    election = _Election(examples)
    rules: list[_Rule] = []
    while len(rules) < _MOST_VARIANTS and (rule := election.best_rule()):
        election.adopt(rule)
        rules.insert(0, rule)
    others = []
    for rule in rules:
        members = [one for at, one in enumerate(examples) if rule.members >> at & 1]
        others.append(Other(rule.condition, _joined(rule.choices), members))
    return Looks(_joined(election.main), others, (election.right[0] | election.ballots[0].silent).bit_count())


class _Election:
    """Each new rule goes before the earlier ones, so it may be an exception to them."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.everyone = (1 << len(examples)) - 1
        self.ballots = [Ballot(aspect, [one.seen for one in examples]) for aspect in ASPECTS]
        self.main = [ballot.winner(self.everyone) for ballot in self.ballots]
        self.right = [choice.fits for choice in self.main]
        self.holders: dict[tuple[str, str], int] = defaultdict(int)
        for at, one in enumerate(examples):
            for fact in one.situation.items():
                self.holders[fact] |= 1 << at
        self.conditions = self._distinct_conditions()

    def best_rule(self) -> _Rule | None:
        wrong = 0
        for ballot, right in zip(self.ballots, self.right, strict=True):
            wrong |= self.everyone & ~(right | ballot.silent) if ballot.weight else 0
        rules = (self._rule(condition) for members, condition in self.conditions.items() if members & wrong)
        best = max(rules, key=_profit, default=None)
        if best is None or best.profit <= _LEAST_SHARE * self.everyone.bit_count():
            return None
        while (
            wider := max(map(self._rule, self._widened(best)), key=_profit, default=best)
        ).profit > best.profit:
            best = wider
        return best

    def adopt(self, rule: _Rule) -> None:
        pairs = zip(self.right, rule.choices, strict=True)
        self.right = [right & ~rule.members | choice.fits & rule.members for right, choice in pairs]

    def _distinct_conditions(self) -> dict[int, Condition]:
        """Of one or two facts; the cheapest of those that pick the same paragraphs."""
        facts = [
            fact for fact, holders in self.holders.items() if holders != self.everyone and _sayable(*fact)
        ]
        pairs = [(one, other) for one, other in combinations(facts, 2) if one[0] != other[0]]
        conditions = [{fact: (value,) for fact, value in facts} for facts in [*zip(facts), *pairs]]
        distinct: dict[int, Condition] = {}
        for condition in sorted(conditions, key=_cost):
            members = self._members(condition)
            if members.bit_count() > 1 or _cost(condition) < _OTHER_COST or self.everyone.bit_count() <= _FEW:
                distinct.setdefault(members, condition)
        return distinct

    def _members(self, condition: Condition) -> int:
        members = self.everyone
        for fact, values in condition.items():
            members &= sum(self.holders[fact, value] for value in values)
        return members

    def _rule(self, condition: Condition) -> _Rule:
        members, gain, choices = self._members(condition), 0.0, []
        for ballot, main, right in zip(self.ballots, self.main, self.right, strict=True):
            winner, voters = ballot.winner(members), (members & ~ballot.silent).bit_count()
            votes, loyal = (winner.fits & members).bit_count(), (main.fits & members).bit_count()
            choice = winner if votes > loyal and votes >= _LEAST_AGREEMENT * voters else main
            gain += ballot.weight * ((choice.fits & members).bit_count() - (right & members).bit_count())
            choices.append(choice)
        return _Rule(gain - _cost(condition), condition, members, choices)

    def _widened(self, rule: _Rule) -> Iterator[Condition]:
        for fact, value in list(self.holders):
            values = rule.condition.get(fact, ())
            if 0 < len(values) < _MOST_VALUES and value not in values and _sayable(fact, value):
                yield {**rule.condition, fact: (*values, value)}


def _profit(rule: _Rule) -> float:
    return rule.profit


def _cost(condition: Condition) -> float:
    return sum(
        _COSTS.get(fact, _OTHER_COST) + _COST_OF_ANOTHER_VALUE * (len(values) - 1)
        for fact, values in condition.items()
    )


@cache
def _sayable(fact: str, value: str) -> bool:
    when = When.model_validate({fact: (value,)})
    try:
        return When.model_validate(when.model_dump(exclude_unset=True)) == when
    except ValueError:
        return False


def _joined(choices: Sequence[Choice]) -> Seen:
    return {name: value for choice in choices for name, value in choice.seen.items()}
