"""The taps that a table makes on real phones, for the habits in tests/dealing.py."""

NAMES = ("Ann", "Bob", "Cy", "Di")


class Taps:
    def __init__(self, *phones):
        """With several phones, each side uses its own."""
        self.phones = phones
        self.phone = phones[0]

    def phone_for(self, side):
        self.phone = self.phones[side % len(self.phones)]
        return self.phone

    def is_open(self):
        self.phone.page.wait_for_selector("#count[open].resting", state="detached")
        return self.phone.page.locator("#count[open]").count() > 0

    def close_sheet(self):
        if self.is_open():
            self.phone.touch("#count [data-close]")

    def key(self, side, points):
        self.phone_for(side)
        self.close_sheet()
        self.phone.peg(side, points)

    def first_dealer(self, dealer):
        self.phone.touch(f'#ask-dealer [value="{dealer}"]')

    def new_deal(self, dealer):
        self.close_sheet()
        self.phone.crib()
        if self.phone.page.is_visible("#ask-deal"):
            self.phone.touch("#ask-deal")
        self.phone.touch(f':is(#new-deal, #dealing) [value="{dealer}"]:visible')

    def jack(self, card, side):
        self.close_sheet()
        self.phone.press("Menu", "Enter the starter")
        self.phone.cards(str(card))
        self.phone.page.wait_for_selector(".keyed .notice")
        if self.phone.page.locator(".notice form").count():
            self.phone.touch(f'.notice form:has([name=heels_for][value="{side}"]) button')

    def count(self, step, side, dealer):
        """Takes the count that the sheet or the gold button offers if it is the right one."""
        page = self.phone_for(side).page
        if not (self.is_open() and self.phone.offer() == (str(side), step.what)):
            self.close_sheet()
            self.phone.crib()
            gold = f"^(Count|Still {NAMES[dealer]}’s deal: count) {NAMES[step.seat]}’s {step.what}"
            is_due = page.locator(f'#due:visible:text-matches("{gold}")').count()
            if is_due:
                self.phone.touch("#due")
            else:
                self.phone.count(side, step.what)
        if page.is_visible("#order"):
            self.phone.touch(f'#order button:text-is("{NAMES[step.seat]}’s crib")')
        self.phone.answer(step.points)
        self.keep_the_order(dealer)

    def keep_the_order(self, dealer):
        """The model counts nothing out of turn that would win, so whoever counts first has had their turn."""
        for answer in (f"{NAMES[dealer]}’s crib", "Peg "):
            if self.phone.page.locator(button := f'#order[open] button:has-text("{answer}")').count():
                self.phone.touch(button)

    def count_wrongly(self, step, side, other):
        """Pegs it on the keys for the wrong side, and puts that right in the log."""
        self.key(other, 1)
        self.phone.press("Menu", "Correct a score")
        self.phone.touch(".log a")
        self.phone.choose("side", side)
        self.phone.choose("kind", step.what)
        self.phone.touch(f'.key[value="{step.points}"]')
        self.phone.page.wait_for_selector(".keyed")
