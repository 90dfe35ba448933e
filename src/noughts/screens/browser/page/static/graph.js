// The review's graph of who was ahead: X's lead goes up, and O's down.

/** @import {ListedMove, ReviewPart} from "messages" */
import { svg } from "./dom.js";
import { drawMark } from "./drawing.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 60, 20, 6];
const NEAR_A_DOT = 14;
const [SPAN, LEVEL] = [WIDTH - LEFT - MARGIN, HEIGHT / 2];

/** @param {ReviewPart} review */
export function drawGraph(review) {
  const { moves } = review;
  const x = (/** @type {number} */ number) => LEFT + (SPAN * number) / (moves.length || 1);
  const y = (/** @type {number} */ lead) => LEVEL - lead * (LEVEL - MARGIN);
  const points = review.leads.map((lead, at) => `${x(at + 1)},${y(lead)}`).join(" ");
  const area = `${x(0)},${LEVEL} ${points} ${x(review.leads.length)},${LEVEL}`;
  // A nested drawing clips, so each half shows just its own side's part of the same area.
  const halves = ["x", "o"].flatMap((mark, at) => [
    svg(
      "svg",
      { y: at * LEVEL, width: WIDTH, height: LEVEL, viewBox: `0 ${at * LEVEL} ${WIDTH} ${LEVEL}` },
      svg("polygon", { points: area, class: `lead ${mark}` }),
    ),
    svg(
      "g",
      { transform: `translate(7 ${(at + 0.5) * LEVEL}) scale(18)` },
      drawMark(mark, { x: 0, y: 0 }),
    ),
  ]);
  const mistakes = moves
    .filter(({ flag }) => flag)
    .map(({ number }) =>
      svg("circle", { cx: x(number), cy: y(review.leads[number - 1]), r: 4.5, class: "mistake" }),
    );
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Who was ahead, move by move" },
    ...halves,
    svg("path", { d: `M${LEFT} ${LEVEL}h${SPAN}`, class: "level" }),
    svg("path", { d: `M${x(review.number)} 1V${HEIGHT - 1}`, class: "now" }),
    ...mistakes,
  );
}

/**
 * The move under a pointer, or a mistake whose dot is near it.
 * @param {MouseEvent} event
 * @param {HTMLElement} graph
 * @param {ListedMove[]} moves
 */
export function moveAt(event, graph, moves) {
  const box = graph.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * WIDTH;
  const exact = ((x - LEFT) / SPAN) * moves.length;
  const away = (/** @type {number} */ number) => (Math.abs(number - exact) * SPAN) / moves.length;
  const dots = moves.filter(({ flag, number }) => flag && away(number) < NEAR_A_DOT);
  return dots.sort((a, b) => away(a.number) - away(b.number))[0]?.number ?? Math.round(exact);
}
