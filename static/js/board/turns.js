// Looking counts up in the order of counting that came with the board.
import { nameOf } from "./projection.js";

/**
 * @typedef {import("./projection.js").Board} Board
 *
 * @typedef {object} Count What the sheet is asking for.
 * @property {number} side
 * @property {number | null} seat Null for a team, when it is not known which partner counts.
 * @property {string} kind
 * @property {boolean} [late]
 *
 * @typedef {object} Rival Who counts earlier and could win first, if this seat dealt.
 * @property {number} dealer
 * @property {number | null} seat
 * @property {string} warning
 */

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

/** One for each seat that may have dealt, or none if nobody is near enough to the end.
 * @param {Board} board @param {Count} count @returns {Rival[]} */
export function rivalsOf(board, { kind, side, seat }) {
  /** @param {number} other */
  const needs = (other) => board.target - board.sides[board.seats[other].side].score;
  const rivals = Object.entries(board.earlier[nameOf(board, kind, side, seat)] ?? {}).map(([dealer, seats]) => {
    const first = seats.find((other) => needs(other) <= board.reach);
    if (first === undefined) return { dealer: Number(dealer), seat: null, warning: "" };
    const warning = board.warning.replace("{needs}", String(needs(first))).replace("{name}", () => board.seats[first].name);
    return { dealer: Number(dealer), seat: first, warning };
  });
  return rivals.some((rival) => rival.seat !== null) ? rivals : [];
}
