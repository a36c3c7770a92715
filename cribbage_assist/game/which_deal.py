"""Which deal a count or a New deal belongs to, when its phone had not heard everything.

The log is in the order in which taps were made, so a tap can stand after the end of the deal that its phone
was showing. Each tap stores what its phone had `seen`, and that decides, however long the tap waited.
"""

from .corrections import Amended
from .deal import Deal
from .events import DealBegun, DealerChosen, Entry, Pegged, PegKind
from .state import Game


def had_seen(tap: Amended, other: Entry) -> bool:
    """Whether the phone that made this tap knew of the other entry. A tap with no `seen` knew of them all."""
    seen = tap.event.seen if isinstance(tap.event, (Pegged, DealBegun, DealerChosen)) else None
    return seen is None or other.number <= seen or tap.entry.phone == other.phone


def _deal_shown(game: Game, tap: Amended) -> int:
    """The deal that the tap's phone was showing: the one after the last that it knew had ended."""
    ended = (deal for deal in reversed(game.deals) if any(had_seen(tap, each) for each in deal.ended_by))
    return next((deal.number + 1 for deal in ended), 1)


def deal_of_count(game: Game, tap: Amended, count: Pegged) -> tuple[Deal, Amended | None]:
    """The count's deal, and the same count from another phone, if that deal has had it already."""
    deal, in_hand = game.deal_of(count), game.deal
    if count.seen is not None and in_hand.number > 1:
        shown, before = _deal_shown(game, tap), game.deals[in_hand.number - 2]
        if count.was_due and shown < in_hand.number:
            deal = game.deals[shown - 1]
        elif not (count.was_due or in_hand.is_begun):
            # Its phone had lost track of the deal. Nothing has been played in the deal in hand, so the count
            # is the previous deal's if the phone had not heard that deal end, or if it repeats a count there.
            is_open = shown < in_hand.number and not (count.kind is PegKind.CRIB and before.has_crib)
            deal = before if is_open or _original(game, before, tap, count) else deal
    return deal, _original(game, deal, tap, count)


def _original(game: Game, deal: Deal, tap: Amended, count: Pegged) -> Amended | None:
    """The count that this tap repeats: another phone's count of the same turn, which this phone had not seen.

    A phone repeats each count at most once, so its second hand for a team is the partner's. If the phone had
    lost track, the deal here may be several real ones, so only its latest show is searched.
    """
    found = []
    for other in deal.counts if count.was_due else deal.showing:
        theirs = other.event
        assert isinstance(theirs, Pegged)
        is_same_seat = theirs.seat == count.seat or None in (theirs.seat, count.seat)
        if (theirs.side, theirs.kind) == (count.side, count.kind) and is_same_seat:
            repeats = (peg.amended.entry for peg in game.pegs if peg.repeats == other.entry.number)
            is_other = had_seen(tap, other.entry) or other.entry.number in tap.differs_from
            if not (is_other or any(had_seen(tap, each) for each in repeats)):
                found.append((theirs.points != count.points, other))
    # A team has two hands. If the tap could repeat either, it repeats the one with the same points.
    return min(found, key=lambda each: each[0])[1] if found else None


def deal_ended(game: Game, tap: Amended, begun: DealBegun) -> Deal | None:
    """The deal that a tap on New deal ends. If another phone has ended it already, the two taps are one."""
    deal, shown = game.deal, _deal_shown(game, tap)
    # The deal in hand may itself be the new deal that the tap asks for. It is, if it has the same dealer and
    # nothing has happened in it, or if this phone had not heard of it and nothing has been counted in it.
    is_new = not deal.counted if shown < deal.number else not deal.is_begun
    if is_new and begun.dealer == deal.dealer:
        return game.deals[deal.number - 2] if deal.number > 1 else None
    return game.deals[shown - 1] if begun.was_due and shown < deal.number else deal


def names_old_dealer(game: Game, tap: Amended, chosen: DealerChosen) -> bool:
    """Whether the tap only confirms who dealt a deal that another phone had ended."""
    shown = _deal_shown(game, tap)
    return shown < game.deal.number and chosen.seat == game.deals[shown - 1].dealer
