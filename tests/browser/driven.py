"""A browser that selenium drives, for the engines other than Chromium's."""

import time

from tests.vision.scenes import draw_scene


class Driven:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, *arguments, patience=40):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, patience, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda driver: driver.execute_script(f"return {script}", *arguments), script)

    def touch(self, selector, text=""):
        self.until("document.readyState === 'complete' && !document.querySelector('.htmx-request')")
        time.sleep(0.15)  # No player taps faster than this.
        # The driver does not wait for a control to stop moving, and would miss one on a sheet that is rising.
        self.until("!document.querySelector('dialog[open]')?.getAnimations().length")
        wanted = "(each) => each.offsetParent && each.textContent.includes(arguments[1])"
        self.until(f"[...document.querySelectorAll(arguments[0])].find({wanted})", selector, text).click()

    def sees(self, text):
        self.until("document.body.innerText.includes(arguments[0])", text)

    def shows(self, *scores):
        sent = "[...document.querySelectorAll('[id^=side-]:not(.unsent) .score')]"
        self.until(f"{sent}.map((each) => each.textContent).join() === arguments[0].join()", scores)

    def reload(self):
        """Firefox's driver would make a hard reload, which passes the service worker by."""
        self.driver.execute_script("window.isOld = true; location.reload()")
        self.until("!window.isOld")

    def play_a_short_game(self):
        self.touch(".folded summary")
        self.touch('label:has([name=target][value="61"])')
        self.touch("#new-game .start")
        self.touch("#ask-dealer button", "Player 1")
        self.touch('#side-0 .key[value="2"]')
        self.touch("#side-1 .own")
        self.touch("#count-cards")
        for card in "555J5":
            self.touch(f'.deck [value="{card}"]')
        self.touch("[role=switch]", "Jack matches")
        self.touch("button", "Peg 29")
        self.sees("Player 1’s hand")
        self.touch("#count [data-close]")
        self.shows(2, 29)
        self.reload()
        self.shows(2, 29)
        for _ in range(6):
            self.touch('#side-1 .key[value="6"]')
        self.sees("wins")
        self.shows(2, 61)

    def count_a_picked_photo(self, root, folder):
        (photo := folder / "hand.jpg").write_bytes(draw_scene("7H 8C 8D 9S 5S"))
        self.driver.get(f"{root}count")
        self.until(
            "document.readyState === 'complete' && document.querySelector('.library input')"
        ).send_keys(str(photo))
        self.until("document.querySelector('.count .total')?.textContent === '12'", patience=120)
        self.until("document.querySelectorAll('.picture canvas ~ svg polygon').length === 5")

    def play_with_the_host_gone(self, host):
        self.driver.get(host.url)
        self.sees("Count a hand")
        host.go_away()
        self.driver.get(host.url)
        self.play_a_short_game()
        self.driver.get(f"{host.url}history")
        self.sees("61")
