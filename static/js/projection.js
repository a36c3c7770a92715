// What the phone shows: the server's last board, with the taps that are still on their way applied
// to it. It is pure, and holds no rule of its own: the order of counting and every limit come with
// the board.

/**
 * @typedef {{seat: number, kind: string}} Turn
 *
 * @typedef {object} Board
 * @property {number} target
 * @property {boolean} teams
 * @property {{name: string, score: number, back: number}[]} sides `back` is where the latest move began.
 * @property {{name: string, side: number}[]} seats
 * @property {Turn[][]} orders The order of counting, for each seat as dealer.
 * @property {number | null} winner
 * @property {number | null} growing The side whose move one more quick tap would add to.
 * @property {number} moveSeconds How quick that is.
 * @property {number | null} dealer Null when it is not known.
 * @property {number} deal
 * @property {number} cribs How many have been pegged in the game.
 * @property {boolean} isCalled Whether a call of muggins is open.
 * @property {number} plainLeft How many more plain points leave the dealer known.
 * @property {number} plainInPlay The same, for a new deal.
 * @property {number[]} counted The seats whose hands are surely done in this show.
 * @property {number[]} spent The seats for which another hand would raise the question of a new deal.
 * @property {number[]} late The seats whose next hand belongs to the deal before.
 * @property {Record<string, {warning: string, total: number | null}>} due By "seat-kind".
 * @property {number} played How many cards and goes this deal has had.
 * @property {Undo | null} undo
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
  if (tap.dealer !== undefined) beginDeal(shown, tap.dealer);
  if (isPlain) {
    shown.late = [];
    shown.plainLeft -= tap.points ?? 0;
    if (shown.plainLeft < 0) shown.dealer = null;
  }
  if (side !== null && tap.kind) undo.count = count(shown, side, tap.kind, tap.fields);
}

/** @param {Shown} shown @param {number} side @param {string} kind @param {Record<string, string>} fields */
function count(shown, side, kind, fields) {
  const opened = countFor(shown, side, kind);
  const seat = fields.seat ? Number(fields.seat) : (opened?.seat ?? side);
  if (kind === "crib") {
    const missing = shown.orders[seat].filter((turn) => turn.kind === "hand" && !shown.counted.includes(turn.seat));
    beginDeal(shown, shown.orders[seat][0].seat);
    shown.late = missing.map((turn) => turn.seat);
    shown.cribs += 1;
  } else if (fields.late || shown.late.includes(seat)) {
    shown.late = shown.late.filter((other) => other !== seat);
    return null;
  } else {
    if (isSecondHand(shown, side)) shown.dealer = null;
    shown.counted.push(seat);
    shown.spent.push(seat);
    shown.plainLeft = 0;
    for (const due of Object.values(shown.due)) due.warning = "";
  }
  return { seat, kind };
}

/** @param {Shown} shown @param {number} dealer */
function beginDeal(shown, dealer) {
  Object.assign(shown, { dealer, plainLeft: shown.plainInPlay, counted: [], spent: [], late: [], due: {} });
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
  if (count?.kind === "crib") {
    const counted = shown.seats.map((_, seat) => seat).filter((seat) => !shown.late.includes(seat));
    Object.assign(shown, { dealer: count.seat, counted, spent: [...counted], late: [], cribs: shown.cribs - 1 });
  } else if (count) {
    shown.counted = shown.counted.filter((seat) => seat !== count.seat);
    shown.spent = shown.spent.filter((seat) => seat !== count.seat);
  }
}

/** How many of these seats are on that side. @param {Board} board @param {number[]} seats @param {number} side */
export const among = (board, seats, side) => seats.filter((seat) => board.seats[seat].side === side).length;

/** @param {Board} board */
const handsEach = (board) => board.seats.length / board.sides.length;

/** @param {Board} board @param {number} side */
export const isSecondHand = (board, side) => among(board, board.spent, side) >= handsEach(board);

/** @param {Board} board @param {Turn} turn @returns {Count} */
const countOf = (board, { seat, kind }) => ({ side: board.seats[seat].side, seat, kind });

/**
 * What a side's Hand or Crib button means. Null is a crib that needs its dealer named first.
 * @param {Board} board @param {number} side @param {string} kind
 * @returns {Count | null}
 */
export function countFor(board, side, kind) {
  const late = board.late.find((seat) => board.seats[seat].side === side);
  if (kind === "hand" && late !== undefined) return { side, seat: late, kind, late: true };
  if (!board.teams) return { side, seat: side, kind };
  const order = board.dealer === null ? [] : board.orders[board.dealer];
  const own = order.filter((turn) => turn.kind === kind && board.seats[turn.seat].side === side);
  const turn = own.find(({ seat }) => kind === "crib" || !board.counted.includes(seat));
  if (turn) return countOf(board, turn);
  return kind === "crib" ? null : { side, seat: null, kind };
}

/**
 * The count that follows a hand, or with none the show's first. Null is a crib whose dealer is not known.
 * @param {Board} board @param {{side: number, seat: number | null} | null} hand
 * @returns {Count | null}
 */
export function countAfter(board, hand) {
  if (board.dealer !== null) {
    const order = board.orders[board.dealer];
    const place = order.findIndex(({ seat }) => seat === hand?.seat);
    const next = order.slice(place + 1).find(({ seat, kind }) => kind === "crib" || !board.counted.includes(seat));
    return next ? countOf(board, next) : null;
  }
  // Whoever dealt, the show goes round to the left.
  const round = board.orders[hand?.seat ?? hand?.side ?? 0].map(({ seat }) => board.seats[seat].side);
  const side = round.find((each) => among(board, board.counted, each) < handsEach(board));
  return side === undefined ? null : countFor({ ...board, late: [] }, side, "hand");
}
