// What the phone shows: the server's last board, plus the points of the taps that are still on their way.
// It only adds up. If a waiting tap may have changed the deal, the phone says nothing about the deal.

/**
 * @typedef {object} Standings
 * @property {{name: string, score: number, back: number}[]} sides `back` is where the side's latest move began.
 * @property {number | null} winner
 * @property {number | null} growing The side whose move one more quick tap would add to.
 *
 * @typedef {object} Table
 * @property {number} version
 * @property {number} target
 * @property {number} moveSeconds How quick a tap must be to add to a move.
 * @property {number} keysLeft How many points can be keyed before the server would say less of the deal.
 * @property {string | null} crib The dealer's name, if that is known.
 * @property {Undo | null} undo
 *
 * @typedef {Standings & Table} Board
 *
 * @typedef {object} Undo The server's latest entry, or else a tap that is still waiting.
 * @property {string} label
 * @property {number | null} side
 * @property {boolean} isPlay
 * @property {string | null} request
 * @property {number} [entry]
 * @property {string} [stamp]
 * @property {Standings | null} [leaves] How things will stand without that entry.
 *
 * @typedef {object} Tap A form's request, with what it adds to the board. This is a stored format.
 * @property {string} id
 * @property {number} at
 * @property {string} url
 * @property {Record<string, string>} fields
 * @property {string} label
 * @property {number | string} [side]
 * @property {number} [points]
 * @property {string} [kind] "hand" or "crib", for a count.
 * @property {number} [dealer]
 * @property {boolean} [isPlay] A card or a go, which hangs on the ones before it.
 * @property {{side: number | null, isPlay: boolean}} [undoes]
 *
 * @typedef {object} Waiting
 * @property {Tap[]} unsent Every tap that has had no answer.
 * @property {Tap[]} standing Those of them that the player has not undone since.
 * @property {boolean} isBlind Whether what the page says of the deal may be out of date.
 *
 * @typedef {Board & Waiting} Projected
 */

/** @param {Tap} tap */
const isKey = (tap) => "points" in tap.fields && !tap.kind;

/**
 * @param {Board} board
 * @param {Tap[]} unsent
 * @param {Tap} [answered] The last tap that the board already holds.
 * @returns {Projected}
 */
export function project(board, unsent, answered) {
  const [undone, ids] = [unsent.map((tap) => tap.fields.of), unsent.map((tap) => tap.id)];
  const standing = unsent.filter(({ id, fields }) => !undone.includes(id) && !ids.includes(fields.of));
  const keyed = standing.reduce((sum, tap) => sum + (tap.points ?? 0), 0);
  const isBlind = keyed > board.keysLeft || !standing.every(isKey);
  const shown = { ...structuredClone(board), unsent, standing, isBlind };
  standing.forEach((tap, place) => {
    const previous = standing[place - 1] ?? answered;
    if (tap.undoes) takeBack(shown, tap);
    else addUp(shown, tap, previous ? (tap.at - previous.at) / 1000 : Infinity);
  });
  return shown;
}

/** @param {Projected} shown @param {Tap} tap @param {number} secondsSinceLast */
function addUp(shown, tap, secondsSinceLast) {
  const side = tap.side === undefined ? null : Number(tap.side);
  shown.undo = { label: tap.fields.card ? `the ${tap.label}` : tap.label, side, isPlay: Boolean(tap.isPlay), request: tap.id };
  if (side !== null && tap.points && shown.winner === null) {
    const standing = shown.sides[side];
    const grows = isKey(tap) && shown.growing === side && secondsSinceLast <= shown.moveSeconds;
    standing.back = grows ? standing.back : standing.score;
    standing.score = Math.min(standing.score + tap.points, shown.target);
    if (standing.score === shown.target) shown.winner = side;
  }
  shown.growing = isKey(tap) ? side : null;
}

/** The board says what undoing its latest entry leaves. Any other Undo shows once the server answers.
 * @param {Projected} shown @param {Tap} tap */
function takeBack(shown, { fields }) {
  const isLatest = fields.of ? fields.of === shown.undo?.request : fields.stamp === shown.undo?.stamp;
  Object.assign(shown, isLatest && shown.undo?.leaves, { undo: null });
}
