"""The taps that a table makes on real phones, for the habits in tests/dealing.py."""


class Taps:
    def __init__(self, *phones):
        """With several phones, each side uses its own."""
        self.phones = phones
        self.phone = phones[0]

    def phone_for(self, side):
        self.phone = self.phones[side % len(self.phones)]
        return self.phone

    def is_open(self):
        return self.phone.page.locator("#count[open]").count() > 0

    def close_sheet(self):
        if self.is_open():
            self.phone.touch("#count [data-close]")

    def key(self, side, points):
        self.phone_for(side)
        self.close_sheet()
        self.phone.peg(side, points)

    def marker(self, dealer):
        self.close_sheet()
        self.phone.touch(f'#marker button[value="{dealer}"]:visible')

    def count(self, step, side):
        """Takes the count that the sheet offers if it is the right one, and otherwise opens that."""
        page = self.phone_for(side).page
        if self.is_open() and page.inner_text("#count-title") == "Whose crib?":
            is_offered = step.what == "crib"
        else:
            is_offered = self.is_open() and self.offer() == (str(side), step.what)
        if not is_offered:
            self.close_sheet()
            if not page.locator(f"#side-{side} .{step.what}:not(.absent)").count():
                self.marker(step.seat)
            self.phone.touch(f"#side-{side} .counts .{step.what}")
        if page.inner_text("#count-title") == "Whose crib?":
            self.phone.touch(f'#whose-crib [value="{step.seat}"]')
        self.phone.answer(step.points)
        if page.locator("#order[open]").count():
            self.phone.press("Peg anyway")

    def offer(self):
        return tuple(self.phone.page.input_value(f"#count-form [name={name}]") for name in ("side", "kind"))

    def count_wrongly(self, step, side, other):
        """Pegs it on the keys for the wrong side, and puts that right in the log."""
        self.key(other, 1)
        self.phone.press("Log")
        self.phone.touch(".log a")
        self.phone.choose("side", side)
        self.phone.page.select_option("[name=points]", str(step.points))
        self.phone.choose("kind", step.what)
        self.phone.press("Save")
        self.phone.page.wait_for_selector(".keyed")
