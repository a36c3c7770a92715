// Waiting taps that an earlier release left on this phone, in today's format.

/** Release 2 kept all of a game's taps in one list in local storage, under "waiting:GAME". Its taps named
 * neither their game nor their place, so those come from the key and from the order of the list.
 * @param {string} key @param {import("./waiting.js").Tap[]} list */
export const upgraded = (key, list) => list.map((tap, place) => ({ ...tap, place: tap.place ?? place, game: key.split(":")[1] }));
