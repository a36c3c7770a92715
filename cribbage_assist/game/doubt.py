"""How much of a game can be stated as fact, and what to ask. Nothing here is stored.

A table that uses only the number keys goes on to new deals without a word, so what it once said of
a deal goes stale. Every threshold for judging that is in this module.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..cards import AnyCard, Card, Rank, could_be
from ..scoring.show import HAND_SIZE
from .deal import HEELS_POINTS, Deal, Turn
from .events import (
    CardLaid,
    DealBegun,
    DealerChosen,
    EntryNumber,
    Pegged,
    PegKind,
    RaceDecided,
    ShowBegun,
    StarterCut,
)
from .facts import Fact
from .settings import Seat, Side
from .state import Game, Line

# By the number of players. In simulated deals about one play in twenty passes the first figure, and
# under one whole deal in a hundred stays within it.
MOST_IN_A_PLAY = {2: 12, 3: 16, 4: 20}
USUAL_DEAL = {2: 28, 3: 35, 4: 44}
# A tap on the marker sooner than this is putting the dealer right, not passing the deal.
LEAST_IN_A_DEAL = 5
# A plain peg this small is likelier to be from the play than to be a count.
MOST_FOR_A_USUAL_CARD = 4
# A go or a 31 is often pegged after the counting has begun.
MOST_PEGGED_LATE = 2
# Long enough for two people to reach for their phones over the same points.
TWIN_SECONDS = 10


class Known(NamedTuple):
    """What can be stated of a deal. None is "not known"."""

    number: int | None
    dealer: Seat | None


def known(game: Game) -> Known:
    return known_deals(game)[game.deal.number]


def known_deals(game: Game) -> dict[int, Known]:
    """For each deal that the app was told of, the one in hand included."""
    deals = [*game.deals[: game.deal.number - 1], game.deal]
    found, is_numbered, is_named = {}, True, True
    for deal, following in zip(deals, [*deals[1:], None], strict=True):
        is_named = _was_dealer_named(deal, otherwise=is_named)
        if deal.has_crib:
            is_single = _crib_ends_one_deal(deal)
            is_sure = is_named = _crib_names_its_dealer(deal, is_named)
        elif following:
            passed_left = following.dealer == deal.passed().dealer and _was_dealer_named(following, False)
            is_single = passed_left and _fits_in(1, deal) and not deal.second_hands
            is_sure = is_named and is_single
        else:
            is_sure = is_named and not _is_stale(deal, _names_dealer)
            is_single = is_sure and _fits_in(1, deal)
        is_numbered = is_numbered and is_single
        found[deal.number] = Known(deal.number if is_numbered else None, deal.dealer if is_sure else None)
    return found


def starter(deal: Deal) -> AnyCard | None:
    """An old deal's starter would give a wrong count, so one in doubt is asked for again."""
    return None if deal.starter is None or _is_stale(deal, _names_starter) else deal.starter


def possible_starters(deal: Deal) -> tuple[AnyCard, ...]:
    """The starter, or else the five cards of the last count, if nobody said which of those it was."""
    if known_starter := starter(deal):
        return (known_starter,)
    place = _after_last(deal, _leaves_starter_open)
    count = deal.facts[place - 1].event if place and not _is_stale(deal, _leaves_starter_open) else None
    return count.cards if isinstance(count, Pegged) else ()


def trusts_cards(deal: Deal) -> bool:
    """Whether the cards that were laid and counted are those now on the table."""
    return not _is_stale(deal, lambda fact: isinstance(fact.event, CardLaid))


def hand_laid(deal: Deal, turn: Turn | None) -> tuple[Card, ...]:
    return deal.hand_laid(turn) if starter(deal) and trusts_cards(deal) else ()


def is_in_show(deal: Deal) -> bool:
    return _show_begins(deal) is not None


def plain_points_left(deal: Deal) -> int:
    """How many more plain points can be pegged before the dealer is in doubt."""
    since = deal.facts[_after_last(deal, _names_dealer) :]
    return 0 if is_in_show(deal) else _most_in_a_play(deal) - _plain_points(since)


def recent_counts(game: Game, deal: Deal) -> list[Line]:
    """The counts of the deal's latest show. More than a late go on the keys may have been a new play."""
    counts, plain = list[Line](), 0
    for line in (line for line in game.taken if line.deal == deal.number):
        if line.fact.is_peg(PegKind.HAND, PegKind.CRIB):
            counts, plain = [*counts, line], 0
        elif (plain := plain + _plain_points([line.fact])) > MOST_PEGGED_LATE:
            counts = []
    return counts


# Whether what a player now says is about the deal in hand, or about a new one.


def is_played_out(deal: Deal) -> bool:
    """The table has gone on with the keys, so a card or a cut must be a later deal's."""
    show = _show_begins(deal)
    if show is not None:
        return _plain_points(deal.facts[show:]) > MOST_PEGGED_LATE
    return bool(deal.play.laid) and not trusts_cards(deal)


def is_new_starter(deal: Deal, card: AnyCard) -> bool:
    """Otherwise the card is this deal's starter, told late or put right."""
    is_another = deal.has_other_starter(card)
    return is_played_out(deal) or (is_another and (bool(deal.counted) or starter(deal) is None))


def is_same_deal(game: Game, dealer: Seat) -> bool:
    """Whether naming this dealer confirms or corrects the deal in hand, rather than begins the next."""
    deal = game.deal
    if dealer == deal.dealer:
        return _plain_points(deal.facts) <= 2 * _most_in_a_play(deal)
    is_hardly_begun = _points(deal) < LEAST_IN_A_DEAL and not deal.counted and not deal.play.laid
    was_never_named = known(game).dealer is None and not _is_stale(deal, _names_dealer)
    return is_hardly_begun or was_never_named


def where_new_deal_began(deal: Deal) -> EntryNumber | None:
    """If some of what this deal holds is really the next one's, the first entry of that."""
    if second := second_hand(deal):
        # The new deal's play is the last run of other facts between two hands.
        facts = deal.facts[: deal.facts.index(second) + 1]
        hands = [place for place, fact in enumerate(facts) if fact.is_peg(PegKind.HAND)]
        plays = [hand + 1 for hand, following in pairwise(hands) if following > hand + 1]
        return facts[plays[-1] if plays else -1].entry.number
    if starter(deal) and _is_stale(deal, _names_dealer):
        last = deal.facts[_after_last(deal, _names_starter) - 1]
        return last.entry.number if isinstance(last.event, StarterCut) else None
    return None


# What to ask the table.


def second_hand(deal: Deal) -> Fact | None:
    """A hand from a side that had counted already, until the table says whether it is a new deal's."""
    unanswered = deal.facts[_after_last(deal, _names_dealer) :]
    return next((fact for fact in deal.second_hands if fact in unanswered), None)


def late_hands(game: Game) -> list[Turn]:
    """Hands that were not pegged before the crib, until the next play is under way."""
    before, facts = game.deal_before, (fact for fact in game.deal.facts if not _names_dealer(fact))
    if before is None or not before.has_crib or game.winner is not None:
        return []
    is_next_begun = _points(game.deal) > MOST_PEGGED_LATE or not all(f.is_peg(PegKind.PLAIN) for f in facts)
    were_keyed = len(before.counted) == 1 and _plain_points(before.facts) > 2 * _most_in_a_play(before)
    return [] if is_next_begun or were_keyed else before.to_count


def is_late(game: Game, side: Side) -> bool:
    """A hand after the crib and a late go is the last deal's, unless it would open this deal's show."""
    opens_show = game.settings.side_of(game.deal.order[0].seat) == side
    return not opens_show and any(game.settings.side_of(turn.seat) == side for turn in late_hands(game))


def owes_heels(deal: Deal, card: AnyCard | None) -> bool:
    return card is not None and card.rank is Rank.JACK and not deal.has_heels


def may_have_keyed_heels(deal: Deal) -> bool:
    own = (f for f in deal.facts if isinstance(f.event, Pegged) and f.event.side == deal.dealer_side)
    return is_in_show(deal) or _plain_points(own) >= HEELS_POINTS


def heels_in_question(game: Game, entered: AnyCard | None = None) -> bool:
    """A jack has been cut, or is being entered with a count, and its two points may not be pegged."""
    deal = game.deal
    card = entered or starter(deal)
    cuts = (fact.event.card for fact in deal.facts if isinstance(fact.event, StarterCut))
    was_cut = card is not None and any(could_be(card, cut) for cut in cuts)
    is_news = entered is not None and not deal.has_starter(entered) and not is_new_starter(deal, entered)
    is_owed = (was_cut or is_news) and owes_heels(deal, card)
    return is_owed and game.winner is None and known(game).dealer is not None


def race_to_finish(game: Game) -> tuple[Line, Line] | None:
    """A winning peg that was held up, and the rival's that it overtook, until the table decides."""
    won = game.winning_claim
    if won is None or won.fact.revision != won.number or not won.peg.points:
        return None
    rival = next((line for line in game.lines if line.number == won.peg.before), None)
    is_decided = any(entry.event == RaceDecided(won.number, was_first=True) for entry in game.standing)
    return (won, rival) if rival and rival.peg.side != won.peg.side and not is_decided else None


def twin(game: Game) -> Line | None:
    """One of the last three pegs, if another phone pegged the same for that side within moments."""
    pegs = [
        line for line in game.lines[-12:] if isinstance(line.fact.entry.event, Pegged) and line.peg.points
    ]
    for later in reversed(pegs[-3:]):
        for earlier in pegs[: pegs.index(later)]:
            first, second = earlier.fact.entry, later.fact.entry
            if (
                (earlier.peg.side, earlier.peg.points) == (later.peg.side, later.peg.points)
                and first.phone != second.phone
                and abs(first.at - second.at) <= TWIN_SECONDS
                and later.fact.revision == later.number
            ):
                return later
    return None


# What the points of a deal were for.


def followed_the_order(deal: Deal) -> bool:
    """The show has begun, and every count so far was told in its turn or before the deal ended."""
    was_complete = not deal.to_count and _crib_ends_one_deal(deal)
    is_in_order = list(deal.counted) == deal.order[: len(deal.counted)]
    return was_complete or (bool(deal.counted) and is_in_order and not _is_stale(deal, _names_dealer))


def pegged_in_play(deal: Deal) -> set[EntryNumber]:
    """Where the counts account for the show, the plain pegs before them can only be the play."""
    if not followed_the_order(deal):
        return set()
    before_counts = takewhile(lambda fact: not fact.is_peg(PegKind.HAND, PegKind.CRIB), deal.facts)
    return {fact.entry.number for fact in before_counts if fact.is_peg(PegKind.PLAIN)}


def _is_stale(deal: Deal, tells: Callable[[Fact], bool]) -> bool:
    """Whether the table may have reached another deal since the last fact that `tells` of this one."""
    told = _after_last(deal, tells)
    confirmed = max(told, _after_last(deal, _names_dealer))
    since, show = deal.facts[confirmed:], _show_begins(deal)
    in_show = () if show is None else deal.facts[max(confirmed, show) :]
    return (
        _plain_points(since) > _most_in_a_play(deal)
        or _plain_points(deal.facts[told:]) > 2 * _most_in_a_play(deal)
        or any(fact.points and _is_keyed(fact) for fact in in_show)
        or any(fact in since for fact in deal.second_hands)
    )


def _was_dealer_named(deal: Deal, otherwise: bool) -> bool:
    place = _after_last(deal, _names_dealer)
    event = deal.facts[place - 1].event if place else None
    return not event.presumed if isinstance(event, DealBegun) else bool(event) or otherwise


def _crib_ends_one_deal(deal: Deal) -> bool:
    was_expected = deal.dealer == deal.named_dealer and _fits_in(1, deal)
    return not deal.second_hands and (was_expected or _plain_points(deal.facts) <= _most_in_a_play(deal))


def _crib_names_its_dealer(deal: Deal, was_named: bool) -> bool:
    """A team's crib leaves open which partner dealt, unless too few points lie behind for a full round."""
    crib = next(fact.event for fact in deal.facts if fact.is_peg(PegKind.CRIB))
    if not deal.settings.teams or (isinstance(crib, Pegged) and crib.seat is not None):
        return True
    if deal.dealer == deal.named_dealer:
        return was_named and _fits_in(1, deal)
    return was_named and _fits_in(2, deal) and not _crib_ends_one_deal(deal)


def _fits_in(deals: int, deal: Deal) -> bool:
    """Its points are nearer to those of so many deals than of two more, when the same side deals again."""
    return _points(deal) <= (deals + 1) * USUAL_DEAL[deal.settings.seats]


def _show_begins(deal: Deal) -> int | None:
    """The place of the fact with which the play ended."""
    cards_left = HAND_SIZE * deal.settings.seats
    for place, fact in enumerate(deal.facts):
        cards_left -= isinstance(fact.event, CardLaid)
        if not cards_left or fact.is_peg(PegKind.HAND) or isinstance(fact.event, ShowBegun):
            return place
    return None


def _after_last(deal: Deal, matches: Callable[[Fact], bool]) -> int:
    """The place just after the last matching fact, or 0 if there is none."""
    return max((place for place, fact in enumerate(deal.facts, start=1) if matches(fact)), default=0)


def _is_keyed(fact: Fact) -> bool:
    return fact.is_peg(PegKind.PLAIN, PegKind.PLAY) and isinstance(fact.entry.event, Pegged)


def _names_dealer(fact: Fact) -> bool:
    return isinstance(fact.event, (DealBegun, DealerChosen))


def _names_starter(fact: Fact) -> bool:
    return isinstance(fact.event, StarterCut) or (isinstance(fact.event, Pegged) and bool(fact.event.starter))


def _leaves_starter_open(fact: Fact) -> bool:
    peg = fact.event
    return isinstance(peg, Pegged) and peg.kind.is_count and bool(peg.cards) and peg.starter is None


def _most_in_a_play(deal: Deal) -> int:
    return MOST_IN_A_PLAY[deal.settings.seats]


def _points(deal: Deal) -> int:
    return sum(fact.points for fact in deal.facts)


def _plain_points(facts: Iterable[Fact]) -> int:
    return sum(fact.points for fact in facts if fact.is_peg(PegKind.PLAIN))
