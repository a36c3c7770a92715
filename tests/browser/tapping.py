"""Ways of tapping that the tests of a bad signal share."""

from urllib.parse import urlsplit


def join(phone, other):
    phone.page.goto(urlsplit(other.game).path)
    phone.game = phone.page.url


def tap_quickly(phone, *selectors):
    """All before the pad can lock, however slow this machine is."""
    phone.page.evaluate("(all) => all.forEach((css) => document.querySelector(css).click())", selectors)


def card(name):
    return f'#cards .card[value="{name}"]'


# Each plays a tap as a careless player might, if the screen offers it, and says what that adds.
CARELESS_TAP = """([side, kind, points]) => {
  const tap = (css) => {
    const isSeen = (each) => each.checkVisibility({ visibilityProperty: true });
    const control = [...document.querySelectorAll(css)].find(isSeen);
    if (control && !control.disabled) control.click();
    return Boolean(control && !control.disabled);
  };
  if (kind === "deal") return (tap("#new-deal button") || (tap("#ask-deal") && tap("#dealing button"))) && 0;
  if (kind === "key") return tap(`#side-${side} .key[value="${points}"]`) && points;
  if (!tap(`#side-${side} .own`)) return 0;
  tap("#order button");
  if (document.querySelector("#count [name=kind]").value !== kind) tap("#count-other");
  tap("#order button");
  tap(`#count .key[value="${points}"]`);
  while (tap("#order button:last-child"));
  document.getElementById("count").close();
  return points;
}"""


def tap_carelessly(phone, dice, sides):
    side, points = dice.randrange(sides), dice.randint(1, 6)
    kind = dice.choices(["key", "hand", "crib", "deal"], [6, 4, 3, 1])[0]
    return side, phone.page.evaluate(CARELESS_TAP, [side, kind, points]) or 0
