// What the phone shows: the server's last board, with the taps that are still on their way applied
// to it. It is pure, and holds no rule of its own: the order of counting and every limit come with
// the board.

/**
 * @typedef {{seat: number, kind: string}} Turn
 *
 * @typedef {object} Board
 * @property {number} target
 * @property {boolean} teams
 * @property {{name: string, score: number, back: number, hands: number}[]} sides `back` is where the latest move
 * began, and `hands` is how many the side has pegged in the game.
 * @property {{name: string, side: number}[]} seats
 * @property {Turn[][]} orders The order of counting, for each seat as dealer.
 * @property {number | null} winner
 * @property {number | null} growing The side whose move one more quick tap would add to.
 * @property {number} moveSeconds How quick that is.
 * @property {number | null} dealer Null when it is not known.
 * @property {number | null} lastDealer The dealer, who stands if the show opens with the hand on their left.
 * @property {number[]} keysLeft How many more plain points hide the dealer, and how many forget `lastDealer`.
 * @property {number[]} keysInDeal The same, for a new deal.
 * @property {boolean} asksFirstDealer
 * @property {boolean} isUntouched Whether nothing has been played in this deal.
 * @property {number} due The place in the dealer's order of the count that comes next.
 * @property {number[]} late The seats whose next hand belongs to the deal before.
 * @property {Record<number, number>} totals By seat, the count of each hand that was laid card by card.
 * @property {Record<string, Rival[]>} rivals By "side-seat-kind", for a count that the order of counting could overtake.
 * @property {number} deal
 * @property {number} cribs How many have been pegged in the game.
 * @property {boolean} isCalled Whether a call of muggins is open.
 * @property {number} played How many cards and goes this deal has had.
 * @property {Undo | null} undo
 *
 * @typedef {object} Rival Who counts earlier and could win first, if this seat dealt.
 * @property {number} dealer
 * @property {number | null} seat
 * @property {string} warning
 *
 * @typedef {object} Undo
 * @property {string} label
 * @property {number | null} side
 * @property {number} holes
 * @property {boolean} isPlay
 * @property {Turn | null} count
 * @property {string} [of] The tap, if it is still waiting. Otherwise it is the server's latest entry.
 *
 * @typedef {object} Tap A form's request, with what it does to the board.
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
 * @property {Undo} [undoes]
 *
 * @typedef {Board & {unsent: Tap[]}} Shown
 *
 * @typedef {object} Count What the sheet is asking for.
 * @property {number} side
 * @property {number | null} seat Null for a team, when it is not known which partner counts.
 * @property {string} kind
 * @property {boolean} [late]
 */

/**
 * @param {Board} board
 * @param {Tap[]} taps
 * @param {Tap} [answered] The last tap that the board already holds.
 * @returns {Shown}
 */
export function project(board, taps, answered) {
  const undone = new Set(taps.map((tap) => tap.fields.of));
  const ids = new Set(taps.map((tap) => tap.id));
  const shown = { ...structuredClone(board), unsent: taps };
  let previous = answered;
  for (const tap of taps.filter(({ id, fields }) => !undone.has(id) && !ids.has(fields.of))) {
    if (tap.undoes) takeBack(shown, tap.undoes);
    else apply(shown, tap, previous ? (tap.at - previous.at) / 1000 : Infinity);
    previous = tap;
  }
  return shown;
}

/** @param {Shown} shown @param {Tap} tap @param {number} secondsSinceLast */
function apply(shown, tap, secondsSinceLast) {
  const side = tap.side === undefined ? null : Number(tap.side);
  const isPlain = "points" in tap.fields && !tap.kind;
  /** @type {Undo} */
  const undo = { label: tap.label, side, holes: 0, isPlay: Boolean(tap.isPlay), count: null, of: tap.id };
  shown.undo = undo;
  if (side !== null && tap.points && shown.winner === null) {
    const standing = shown.sides[side];
    const grows = isPlain && shown.growing === side && secondsSinceLast <= shown.moveSeconds;
    undo.holes = Math.min(tap.points, shown.target - standing.score);
    standing.back = grows ? standing.back : standing.score;
    standing.score += undo.holes;
    if (standing.score === shown.target) shown.winner = side;
  }
  shown.growing = isPlain ? side : null;
  if (tap.isPlay) shown.played += 1;
  if (tap.isPlay || isPlain) Object.assign(shown, { isUntouched: false, late: [] });
  if (isPlain) {
    shown.keysLeft = shown.keysLeft.map((left) => left - (tap.points ?? 0));
    if (shown.keysLeft[0] < 0) Object.assign(shown, { dealer: null, asksFirstDealer: false, totals: {} });
  }
  if (tap.dealer !== undefined) {
    if (tap.fields.dealer) beginDeal(shown, tap.dealer);
    Object.assign(shown, { dealer: tap.dealer, lastDealer: tap.dealer, asksFirstDealer: false, late: [] });
  }
  if (side !== null && tap.kind) undo.count = count(shown, side, tap.kind, tap.fields);
}

/** @param {Shown} shown @param {number} side @param {string} kind @param {Record<string, string>} fields */
function count(shown, side, kind, fields) {
  const seat = fields.seat ? Number(fields.seat) : (countFor(shown, side, kind)?.seat ?? side);
  if (kind === "crib") {
    const uncounted = orderOf(shown).slice(shown.due, -1);
    beginDeal(shown, shown.orders[seat][0].seat);
    shown.late = uncounted.map((turn) => turn.seat);
    shown.cribs += 1;
    return { seat, kind };
  }
  shown.sides[side].hands += 1;
  if (fields.late) {
    shown.late = shown.late.filter((other) => other !== seat);
    return null;
  }
  const { lastDealer, keysLeft, orders, seats } = shown;
  if (lastDealer !== null && keysLeft[1] >= 0 && seats[orders[lastDealer][0].seat].side === side) shown.dealer = lastDealer;
  const due = Math.max(shown.due, placeOf(shown, { seat, kind }) + 1);
  Object.assign(shown, { due, keysLeft: [0, -1], isUntouched: false, late: [] });
  for (const rival of Object.values(shown.rivals).flat()) {
    if (rival.seat !== null && seats[rival.seat].side === side) Object.assign(rival, { seat: null, warning: "" });
  }
  return { seat, kind };
}

/** @param {Shown} shown @param {number} dealer */
function beginDeal(shown, dealer) {
  Object.assign(shown, { dealer, lastDealer: dealer, keysLeft: shown.keysInDeal, asksFirstDealer: false });
  Object.assign(shown, { isUntouched: true, due: 0, late: [], totals: {}, rivals: {} });
}

/** @param {Shown} shown @param {Undo} undo */
function takeBack(shown, { side, holes, isPlay, count }) {
  Object.assign(shown, { undo: null, winner: null, growing: null });
  if (isPlay) shown.played -= 1;
  if (side !== null) {
    const standing = shown.sides[side];
    standing.score -= holes;
    standing.back = Math.min(standing.back, standing.score);
  }
  if (!count) return;
  if (count.kind === "crib") Object.assign(shown, { dealer: count.seat, isUntouched: false, late: [], cribs: shown.cribs - 1 });
  else shown.sides[shown.seats[count.seat].side].hands -= 1;
  shown.due = Math.max(0, placeOf(shown, count));
}

/** Empty while the dealer is hidden. @param {Board} board */
const orderOf = (board) => (board.dealer === null ? [] : board.orders[board.dealer]);

/** @param {Board} board @param {{seat: number | null, kind: string}} turn */
export const placeOf = (board, turn) => orderOf(board).findIndex(({ seat, kind }) => seat === turn.seat && kind === turn.kind);

/** The count at a place in the order, if the dealer is known. @param {Board} board @param {number} place */
export function countAt(board, place) {
  const turn = orderOf(board).at(place);
  return turn && { ...turn, side: board.seats[turn.seat].side };
}

/**
 * What a side's Hand or Crib button means. Null is a team's crib, when it is not known which partner dealt.
 * @param {Board} board @param {number} side @param {string} kind
 * @returns {Count | null}
 */
export function countFor(board, side, kind) {
  const late = board.late.find((seat) => board.seats[seat].side === side);
  if (kind === "hand" && late !== undefined) return { side, seat: late, kind, late: true };
  if (!board.teams) return { side, seat: side, kind };
  const turn = orderOf(board).slice(board.due).find((each) => each.kind === kind && board.seats[each.seat].side === side);
  if (turn) return { ...turn, side };
  return kind === "crib" ? null : { side, seat: null, kind };
}
