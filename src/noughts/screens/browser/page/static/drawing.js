// Drawing a scene as SVG, in units of one square.

/** @import {ListedMove, Scene} from "messages" */
import { svg } from "./dom.js";

export const LETTERS = "abcdefghijklmnopqrst";

const ROOMY_SIDE = 4; // on a board up to this size, a square has room for words
const UNCROPPED_SIDE = 6; // a small picture of a wider board shows only where the marks are
// The width of a band, and the heights of text, as parts of a square; and the last move's look.
const ROOMY = { band: 0.4, ghost: 0.2, badge: 0.15, last: "" };
const DENSE = { band: 0.74, ghost: 0.46, badge: 0.4, last: "outlined" };
const [NUMBER, LONG_NUMBER] = [0.55, 0.42];
const FRAME_INSET = 0.07;
const STRIKE_OVERHANG = 0.38;

/**
 * A scene's rows, its size, and the border that it needs around its squares.
 * @param {Scene} scene
 */
export function layoutOf(scene) {
  const { turn } = scene.position;
  const rows = scene.placed.length
    ? scene.position.rows.map((row) => [...row])
    : scene.position.rows;
  for (const { cell, mark } of scene.placed) {
    const { x, y } = centreOf(cell);
    rows[y - 0.5][x - 0.5] = mark.toUpperCase();
  }
  const [width, height] = [rows[0].length, rows.length];
  const classic = width === 3 && height === 3;
  const border =
    classic || scene.position.overlay.blocks.length
      ? 0.2 * Math.sqrt(width / 3)
      : 0.2 + Math.max(width, height) / 36;
  return { rows, turn, width, height, classic, border };
}

/**
 * The middle of a cell.
 * @param {string} cell
 */
export function centreOf(cell) {
  return { x: LETTERS.indexOf(cell[0]) + 0.5, y: Number(cell.slice(1)) - 0.5 };
}

/**
 * An X or an O around a point.
 * @param {string} mark
 * @param {{x: number, y: number}} centre
 */
export function drawMark(mark, { x, y }, look = "") {
  const strokes =
    mark === "x"
      ? ["M-.23 -.23L.23 .23", "M.23 -.23L-.23 .23"].map((d) => svg("path", { d, pathLength: 1 }))
      : [svg("circle", { r: 0.25, pathLength: 1, transform: "rotate(-90) scale(1 -1)" })];
  return svg("g", { class: `mark ${mark} ${look}`, transform: `translate(${x} ${y})` }, ...strokes);
}

/** @param {string} mark */
export function markIcon(mark) {
  const box = { class: "icon", viewBox: "-.42 -.42 .84 .84", "aria-hidden": "true" };
  return svg("svg", box, drawMark(mark, { x: 0, y: 0 }));
}

/**
 * The whole board. A `fresh` last move draws itself in, and a `small` board has no labels,
 * and shows just the part where the marks are.
 * @param {Scene} scene
 * @param {{fresh?: boolean, small?: boolean, numbered?: ListedMove[]}} options
 */
export function drawScene(scene, { fresh = false, small = false, numbered = [] } = {}) {
  const { rows, turn, width, height, classic, border } = layoutOf(scene);
  const { blocks, fading } = scene.position.overlay;
  const sizes = Math.max(width, height) <= ROOMY_SIDE ? ROOMY : DENSE;
  const marks = drawMarks(scene, rows, fresh, numbered);
  const whole = `${-border} ${-border} ${width + 2 * border} ${height + 2 * border}`;
  const isCropped = small && width > UNCROPPED_SIDE && marks.length && !blocks.length;
  const lastLook = `last ${turn === "x" ? "o" : "x"} ${sizes.last}`;

  return svg(
    "svg",
    { viewBox: isCropped ? around(rows) : whole, "aria-hidden": "true" },
    drawGrid(width, height, classic),
    ...blocks.map(({ cells, active }) => frame(cells, 0, active ? "active" : "")),
    ...fading.slice(0, 1).map((cell) => frame([cell], FRAME_INSET, "dashed")),
    ...(small ? [] : drawLabels(width, height, border)),
    ...(scene.last ? [tile(scene.last, lastLook)] : []),
    ...scene.highlights.map(({ mark, cells }) =>
      stroke(cells, 0, { class: `highlight ${mark}`, "stroke-width": sizes.band }),
    ),
    ...scene.rings.map((cell) => tile(cell, "ring")),
    ...marks,
    ...numbered.map(drawNumber),
    ...blocks.flatMap(({ cells, owner }) => (owner ? [largeMark(owner, cells)] : [])),
    ...scene.ghosts.flatMap(({ cell, mark, number }) => [
      drawMark(mark, centreOf(cell), "faint"),
      text(centreOf(cell), String(number), sizes.ghost, `ghost ${mark}`),
    ]),
    ...scene.badges.flatMap((badge) => drawBadge(badge, sizes)),
    ...scene.position.strikes.map((cells) =>
      stroke(cells, STRIKE_OVERHANG, {
        class: `strike ${fresh ? "fresh" : ""} ${scene.position.strikes_lose ? "losing" : ""}`,
        pathLength: 1,
      }),
    ),
    ...scene.flags.map(({ cell, sign: flag }) =>
      svg(
        "g",
        { class: cell === scene.last ? "" : "earlier" },
        ...sign(cell, flag, sizes === ROOMY),
      ),
    ),
  );
}

/**
 * The marks that have been played. One under a ghost gives way to it.
 * @param {Scene} scene
 * @param {(string | null)[][]} rows
 * @param {boolean} fresh
 * @param {ListedMove[]} numbered
 */
function drawMarks(scene, rows, fresh, numbered) {
  const { blocks, fading } = scene.position.overlay;
  const buried = blocks.filter((block) => block.closed).flatMap((block) => block.cells);
  const winning = scene.position.strikes_lose ? [] : scene.position.strikes.flat();

  /** @param {string} cell */
  function faintness(cell) {
    if (fading.includes(cell)) return "fading";
    if (buried.includes(cell)) return "buried";
    return winning.length && !winning.includes(cell) ? "beaten" : "";
  }

  /** @param {string} cell */
  function look(cell) {
    if (numbered.some(({ place }) => place === cell)) return "faint";
    return fresh && cell === scene.last ? `fresh ${faintness(cell)}` : faintness(cell);
  }

  return rows.flatMap((row, y) =>
    row.flatMap((mark, x) => {
      const cell = LETTERS[x] + (y + 1);
      if (!mark || scene.ghosts.some((ghost) => ghost.cell === cell)) return [];
      return [drawMark(mark.toLowerCase(), centreOf(cell), look(cell))];
    }),
  );
}

/** @param {ListedMove} move */
function drawNumber({ place, mark, number }) {
  const size = String(number).length > 2 ? LONG_NUMBER : NUMBER;
  return text(centreOf(place), String(number), size, `number ${mark}`);
}

/**
 * A move's value: in words where there is room, and else as a letter on a tile.
 * @param {Scene["badges"][number]} badge
 * @param {typeof ROOMY} sizes
 */
function drawBadge({ cell, value, short, text: full }, sizes) {
  const look = `badge ${value}`;
  if (sizes === ROOMY) return [text(centreOf(cell), full, sizes.badge, look)];
  return [tile(cell, look), text(centreOf(cell), short, sizes.badge, look)];
}

/**
 * A square around some cells, less an `inset` on every side.
 * @param {string[]} cells in reading order
 * @param {number} inset
 * @param {string} look
 */
export function frame(cells, inset, look) {
  const { x, y } = centreOf(cells[0]);
  const side = Math.sqrt(cells.length) - 2 * inset;
  const box = { x: x - 0.5 + inset, y: y - 0.5 + inset, width: side, height: side, rx: inset };
  return svg("rect", { ...box, class: `block ${look}` });
}

/**
 * A mark over a whole block.
 * @param {string} mark
 * @param {string[]} cells
 */
function largeMark(mark, cells) {
  const { x, y } = centreOf(cells[cells.length >> 1]);
  const transform = `translate(${x} ${y}) scale(${1.3 * Math.sqrt(cells.length)})`;
  return svg("g", { transform }, drawMark(mark, { x: 0, y: 0 }, "large"));
}

/**
 * The smallest square that holds every mark, with a little room.
 * @param {(string | null)[][]} rows
 */
function around(rows) {
  const ys = rows.flatMap((row, y) => (row.some(Boolean) ? [y] : []));
  const xs = rows.flatMap((row) => row.flatMap((mark, x) => (mark ? [x] : [])));
  const [left, top, right, bottom] = [Math.min(...xs), ys[0], Math.max(...xs), Math.max(...ys)];
  const side = Math.max(right - left, bottom - top, 3) + 1.4;
  return `${(left + right + 1 - side) / 2} ${(top + bottom + 1 - side) / 2} ${side} ${side}`;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} classic 3x3 has no outer lines
 */
function drawGrid(width, height, classic) {
  const edge = Number(classic);
  let d = "";
  for (let x = edge; x <= width - edge; x++) d += `M${x} 0V${height}`;
  for (let y = edge; y <= height - edge; y++) d += `M0 ${y}H${width}`;
  return svg("path", { d, class: classic ? "grid bold" : "grid" });
}

/**
 * Letters and numbers along two sides. The coach and the list of moves name squares by these.
 * @param {number} width
 * @param {number} height
 * @param {number} border
 */
function drawLabels(width, height, border) {
  const size = border * 0.6;
  return [
    ...[...LETTERS.slice(0, width)].map((letter, at) =>
      text({ x: at + 0.5, y: -border / 2 }, letter, size, "label"),
    ),
    ...Array.from({ length: height }, (_, at) =>
      text({ x: -border / 2, y: at + 0.5 }, String(at + 1), size, "label"),
    ),
  ];
}

/**
 * @param {string} cell
 * @param {string} look
 */
function tile(cell, look) {
  const { x, y } = centreOf(cell);
  return svg("rect", { x: x - 0.43, y: y - 0.43, width: 0.86, height: 0.86, rx: 0.1, class: look });
}

/**
 * A line along some cells, and `beyond` their ends by that part of a square.
 * @param {string[]} cells
 * @param {number} beyond
 * @param {Record<string, string | number>} attributes
 */
function stroke(cells, beyond, attributes) {
  const [from, to] = [centreOf(cells[0]), centreOf(cells[cells.length - 1])];
  const scale = beyond / Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
  const ends = { x1: from.x - dx, y1: from.y - dy, x2: to.x + dx, y2: to.y + dy };
  return svg("line", { ...ends, ...attributes });
}

/**
 * Browsers round very small fonts, so text is set large and scaled down.
 * @param {{x: number, y: number}} centre
 * @param {string} words
 * @param {number} size
 * @param {string} look
 */
function text({ x, y }, words, size, look) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("g", { transform }, svg("text", { "font-size": 20, class: look }, words));
}

/**
 * A small disc pinned to a square's corner.
 * @param {string} cell
 * @param {string} words
 * @param {boolean} roomy
 */
function sign(cell, words, roomy) {
  const [r, offset] = roomy ? [0.12, 0.33] : [0.27, 0.36];
  const { x, y } = centreOf(cell);
  const centre = { x: x + offset, y: y - offset };
  return [
    svg("circle", { cx: centre.x, cy: centre.y, r, class: "sign" }),
    text(centre, words, r * 1.1, "sign-text"),
  ];
}
