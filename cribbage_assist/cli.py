"""The `cribbage-assist` command: serve, count, read or write the pocket edition."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from .cards import notation
from .entering.places import typed
from .errors import CribbageError
from .options import Options
from .scoring.hand import LONG_FLUSH, Hand
from .scoring.show import HAND_SIZE, SHOW_SIZE, near_misses

PORT = 8121


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return int(arguments.run(arguments))
    except CribbageError as error:
        print(error, file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cribbage-assist", description="Cribbage with real cards. With no command, serves the app."
    )
    parser.set_defaults(run=_serve)
    add = parser.add_argument
    add("--lan", action="store_true", help="let phones on this network reach it")
    add("--port", type=_port, default=PORT, metavar="N", help=f"default {PORT}")
    add("--data-dir", type=Path, metavar="DIR", help="where games are kept; default: your data folder")
    add("--host-name", dest="host_names", action="append", metavar="NAME", help="also answer to this name")
    add("--trusted-proxy", metavar="IP", help="believe X-Forwarded-For and -Proto from this address")
    add("--games-per-minute", type=_limit, metavar="N", help="new games from one client")
    add("--photos-per-minute", type=_limit, metavar="N", help="photos from one client")
    add("--photos-at-once", type=_limit, metavar="N", help="photos being read or waiting")
    commands = parser.add_subparsers(title="commands")

    count = commands.add_parser("count", help="count a hand")
    count.set_defaults(run=_count)
    count.add_argument(
        "cards", nargs="+", metavar="CARD", help="four cards, then the starter; suits optional"
    )
    flush = partial(count.add_argument, dest="flush", action="store_const", default=0)
    flush("--flush", const=HAND_SIZE, help="without suits: the cards held are a flush")
    flush("--flush-of-5", const=SHOW_SIZE, help="without suits: the starter is of that suit too")
    count.add_argument("--nobs", action="store_true", help="without suits: a jack is of the starter's suit")
    count.add_argument("--crib", action="store_true", help="count it as the crib")
    count.add_argument("--json", action="store_true")

    read = commands.add_parser("read", help="print the cards in each photo")
    read.set_defaults(run=_read)
    read.add_argument("photos", nargs="+", type=Path, metavar="PHOTO")
    read.add_argument("--json", action="store_true")
    read.add_argument("--stages", type=Path, metavar="DIR", help="write pictures of the stages here")

    pocket = commands.add_parser("pocket", help="write the app as a static site that runs on a phone alone")
    pocket.set_defaults(run=_pocket)
    pocket.add_argument("folder", type=Path, metavar="DIR")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _limit(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("a limit is a number from 1 up")
    return int(text)


def _serve(arguments: argparse.Namespace) -> int:
    from .server.serve import serve  # Counting needs no web server.

    given = {each.name: value for each in fields(Options) if (value := vars(arguments).get(each.name))}
    serve(Options(**given), port=arguments.port, lan=arguments.lan, trusted_proxy=arguments.trusted_proxy)
    return 0


def _pocket(arguments: argparse.Namespace) -> int:
    from .pocket.site import write_site

    print("Fetching Pyodide, and starting the app in it. This takes up to a minute.", flush=True)
    size = write_site(arguments.folder.expanduser())
    print(
        f"The site is in {arguments.folder} ({size / 1e6:.0f} MB). Put it on any HTTPS host, under any path."
    )
    return 0


def _count(arguments: argparse.Namespace) -> int:
    blank = Hand(is_crib=arguments.crib, flush=arguments.flush, nobs=arguments.nobs)
    said = typed(blank, " ".join(arguments.cards), "")
    if said.missing:
        raise CribbageError(f"Give five cards, with the starter last. That was {len(said.cards)}.")
    if said.needs_starter:
        raise CribbageError(
            "It is not clear which is the starter. Put it last, with the cards evenly spaced."
        )
    said = replace(said, held=said.cards[:-1], starter=said.cards[-1])
    if all(each.flush < said.flush for each in said.outcomes):
        raise CribbageError("Those cards cannot make that flush.")
    if not said.at_least_as_said:
        raise CribbageError("Those cards cannot have nobs, which is a held jack of the starter’s suit.")
    hand = said.at_least_as_said[0]
    count = hand.count()
    assumption = f"Without suits, this assumes no {' or '.join(hand.left_out)}." if hand.left_out else ""
    if arguments.json:
        combinations = [
            {"kind": each.kind, "cards": list(map(str, each.cards)), "points": each.points}
            for each in count.combinations
        ]
        held = {"hand": list(map(str, hand.held)), "starter": str(hand.starter), "crib": hand.is_crib}
        counted = {"total": count.total, "spoken": count.spoken, "combinations": combinations}
        print(json.dumps(held | counted | ({"assumption": assumption} if assumption else {})))
        return 0
    print(f"{count.total}: {count.spoken}")
    for each in count.combinations:
        print(f"{each.points:4}  {each.name:<11} {notation(each.cards)}")
    for note in near_misses(hand.held, hand.starter, crib=hand.is_crib):
        print(note)
    if assumption:
        flags = " or ".join("--flush-of-5" if each == LONG_FLUSH else f"--{each}" for each in hand.left_out)
        print(assumption, "Add", flags, "if there is.")
    return 0


def _read(arguments: argparse.Namespace) -> int:
    """One photo that cannot be read does not stop the others, but the exit status says so."""
    from .vision.reader import read_photo  # OpenCV loads only when a photo is read.

    results: list[dict[str, object]] = []
    for place, photo in enumerate(arguments.photos, start=1):
        stages = arguments.stages and arguments.stages / f"{place}-{photo.stem}"
        try:
            seen = read_photo(photo.read_bytes(), stages=stages)
        except (CribbageError, OSError) as error:
            sentence = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            print(f"{photo}: {sentence}", file=sys.stderr)
            results.append({"photo": str(photo), "cards": [], "error": sentence})
            continue
        cards = [
            {"card": str(each.card), "sure": each.sure, "alternatives": list(map(str, each.alternatives))}
            for each in seen.readings
        ]
        results.append({"photo": str(photo), "cards": cards, "advice": seen.advice})
        if not arguments.json:
            words = [f"{each.card}{'' if each.sure else '?'}" for each in seen.readings]
            print(f"{photo}:", *words, *([f"({seen.advice})"] if seen.advice else []))
    if arguments.json:
        print(json.dumps(results))
    return int(any("error" in result for result in results))
