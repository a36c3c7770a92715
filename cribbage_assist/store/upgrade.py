"""The migrations of earlier releases' logs, for databases and downloads alike.

They work on the stored JSON and import none of the game's rules, so their results never change. Each entry
keeps its number and depends only on the entries before it, so a download that was made partway through a game
still matches the start of the stored game.
"""

from typing import Any

from ..ids import derived_id

Json = dict[str, Any]
# What these functions raise for a damaged log, since they run before anything has been checked.
WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def upgrade_entries(version: int, settings: Json, entries: list[Json]) -> list[Json]:
    """A game's entries from a download of this version, in today's format."""
    entries = upgrade_log(settings, entries) if version == 1 else entries
    return upgrade_from_2(entries) if version <= 2 else entries


def upgrade_notebook(version: int, tally: Json) -> Json:
    """A paper tally from a download of this version, in today's format."""
    return upgrade_tally(tally) if version <= 3 else tally


def upgrade_tally(tally: Json) -> Json:
    """Before download 4 a tally had no id. It gets one from its time and wins, which no rename changes."""
    return tally | {"ids": [derived_id("tally", repr(float(tally["written"])), repr(sorted(tally["wins"])))]}


def upgrade_from_2(entries: list[Json]) -> list[Json]:
    """Convert the two things that release 2 stored differently.

    `ShowBegun` and `Joined` said that a show had begun, and that a hand added to the one before. Both are now
    worked out from the pegged hands, so these events become `Retired`.

    Events with the same `before` were sorted by time. Now each one's `before` names the event that follows
    it.
    """
    upgraded, placed = [], list[Json]()
    for entry in entries:
        event = entry["event"]
        if event["type"] in ("ShowBegun", "Joined"):
            event = {"type": "Retired"}
        elif event["type"] == "RaceDecided" and not event["was_first"]:
            placed = [other for other in placed if other["number"] != event["entry"]]
        elif before := event.get("before"):
            later = [o for o in placed if o["event"]["before"] == before and o["at"] > entry["at"]]
            event = (
                event | {"before": min(later, key=lambda other: other["at"])["number"]} if later else event
            )
            placed.append(entry)
        upgraded.append(entry | {"event": event})
    return upgraded


def upgrade_log(settings: Json, entries: list[Json]) -> list[Json]:
    """Format 1 numbered each entry's deal, worked the dealer out from that, and had no zero pegs."""
    seats = len(settings["names"])
    # Release 1's dealer was this many seats on from the deal's number.
    offset = settings.get("dealer", 0) - 1
    offsets, calls, missed, upgraded = {}, list[Json](), dict[int, Json](), list[Json]()
    events = {entry["number"]: entry["event"] for entry in entries}
    for entry in entries:
        number, deal, event = entry["number"], entry["deal"], entry["event"]
        offsets[number] = offset
        match event["type"]:
            case "DealPassed":
                event = {"type": "DealBegun", "dealer": (offset + deal + 1) % seats}
            case "DealerChosen":
                offset = event["seat"] - deal
            case "Pegged" if event["kind"] == "crib":
                sides = 2 if settings.get("teams") else seats
                offset += (event["side"] - offset - deal) % sides
            case "Called":
                event = {name: value for name, value in event.items() if name != "missed"}
                calls.append({"number": number, "claim": event["claim"]})
                if nothing := entry["event"].get("missed"):
                    missed[number] = entry | {"event": event}
                    event = {"type": "Pegged", "points": 0, **nothing}
                    event["late"] = nothing["kind"] == "crib" and nothing.get("before") is None
            case "Settled":
                missed.pop(event["claim"], None)
            case "Undone" | "Removed":
                target = events[event["entry"]]
                missed.pop(event["entry"], None)
                if target["type"] == "Settled":
                    of_claim = [call["number"] for call in calls if call["claim"] == target["claim"]]
                    event = event | {"along_with": of_claim}
                elif event["type"] == "Undone" and target["type"] in ("DealerChosen", "Pegged"):
                    offset = offsets[event["entry"]]
        upgraded.append({name: value for name, value in entry.items() if name != "deal"} | {"event": event})

    # A call on a missed score that is still open follows its zero peg, as one tap.
    for number, call in missed.items():
        upgraded[number - 1]["request_id"] = call.get("request_id") or f"missed-{number}"
        upgraded.append(upgraded[number - 1] | {"number": len(upgraded) + 1, "event": call["event"]})
    return upgraded
