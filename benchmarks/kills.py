"""Kills a real browser the moment that it calls its taps kept, and counts the taps that are lost."""

import random
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.handset import Handset
from tests.browser.host import Host, build_site
from tests.server import Server

KILLS = 20


def kill_again_and_again(phone):
    dice, made = random.Random(1), []
    phone.open()
    game = phone.start()
    for kill in range(KILLS):
        phone.cut_off()
        for _ in range(taps := dice.randint(1, 3)):
            made.append((kill % 2, dice.randint(1, 3)))
            phone.peg(*made[-1])
        phone.sees(f"{taps} tap{' is' if taps == 1 else 's are'} kept on this phone")
        phone.kill_browser()
        phone.open_browser()
        phone.open(game)
        phone.page.wait_for_timeout(1000)
        phone.page.wait_for_selector(".live:not(.is-behind)")
    pegged = [(peg["side"], peg["points"]) for peg in phone.record()["pegs"]]
    phone.context.close()
    return f"{KILLS} kills, {len(made)} taps called kept, {len(pegged)} pegged. All match: {pegged == made}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        host, server = Host(build_site(folder / "site")), Server(folder / "data")
        try:
            for name, url in (("pocket", host.url), ("served", f"http://table.local:{server.port}/")):
                print(f"{name}: {kill_again_and_again(Handset(playwright, folder / name, url))}", flush=True)
        finally:
            server.kill()
