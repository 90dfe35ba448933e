// Drawing a scene as SVG, in units of one square.

/** @import {ListedMove, Scene} from "messages" */
import { svg } from "./dom.js";

export const LETTERS = "abcdefghijklmnopqrst";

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
  const numbers = new Set(numbered.map(({ place }) => place));
  const { rows, turn, width, height, classic, border } = layoutOf(scene);
  const roomy = Math.max(width, height) <= 4;
  const lastMover = turn === "x" ? "o" : "x";
  const { blocks, fading } = scene.position.overlay;
  const buried = blocks.flatMap((block) => (block.closed ? block.cells : []));
  const winning = scene.position.strikes.flat();
  const marks = rows.flatMap((row, y) =>
    row.flatMap((mark, x) => {
      const cell = LETTERS[x] + (y + 1);
      const beaten = winning.length && !winning.includes(cell) ? "beaten" : "";
      const faint = fading.includes(cell) ? "fading" : buried.includes(cell) ? "buried" : beaten;
      const look = numbers.has(cell)
        ? "faint"
        : fresh && cell === scene.last
          ? `fresh ${faint}`
          : faint;
      if (scene.ghosts.some((ghost) => ghost.cell === cell)) return [];
      return mark ? [drawMark(mark.toLowerCase(), centreOf(cell), look)] : [];
    }),
  );
  const whole = `${-border} ${-border} ${width + 2 * border} ${height + 2 * border}`;
  const viewBox = small && width > 6 && marks.length && !blocks.length ? around(rows) : whole;
  return svg(
    "svg",
    { viewBox, "aria-hidden": "true" },
    drawGrid(width, height, classic),
    ...blocks.map(({ cells, active }) => frame(cells, 0, active ? "active" : "")),
    ...fading.slice(0, 1).map((cell) => frame([cell], 0.07, "dashed")),
    ...(small ? [] : drawLabels(width, height, border)),
    ...(scene.last ? [tile(scene.last, `last ${lastMover} ${roomy ? "" : "outlined"}`)] : []),
    ...scene.highlights.map(({ mark, cells }) =>
      stroke(cells, 0, { class: `highlight ${mark}`, "stroke-width": roomy ? 0.4 : 0.74 }),
    ),
    ...scene.rings.map((cell) => tile(cell, "ring")),
    ...marks,
    ...numbered.map(({ place, mark, number }) =>
      text(centreOf(place), String(number), number < 100 ? 0.55 : 0.42, `number ${mark}`),
    ),
    ...blocks.flatMap(({ cells, owner }) => (owner ? [largeMark(owner, cells)] : [])),
    ...scene.ghosts.flatMap(({ cell, mark, number }) => [
      drawMark(mark, centreOf(cell), "faint"),
      text(centreOf(cell), String(number), roomy ? 0.2 : 0.46, `ghost ${mark}`),
    ]),
    ...scene.badges.flatMap(({ cell, value, short, text: full }) =>
      roomy
        ? [text(centreOf(cell), full, 0.15, `badge ${value}`)]
        : [tile(cell, `badge ${value}`), text(centreOf(cell), short, 0.4, `badge ${value}`)],
    ),
    ...scene.position.strikes.map((cells) =>
      stroke(cells, 0.38, { class: fresh ? "strike fresh" : "strike", pathLength: 1 }),
    ),
    ...scene.flags.map(({ cell, sign: flag }) =>
      svg("g", { class: cell === scene.last ? "" : "earlier" }, ...sign(cell, flag, roomy)),
    ),
  );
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
