// A report on a program. All of it comes from where the program ran, so it goes in only as text.

/** @import {BotReport, Picture} from "messages" */
import { html } from "../../page/static/dom.js";

const SIGNS = { true: ["✓", "Yes"], false: ["✗", "No"], null: ["?", "Not tried"] };

/** @param {BotReport} report */
export function reported({ heading, passed, steps, passages, losing_game, can_be_played }) {
  const links = [
    losing_game && html("a", { href: `#${losing_game}` }, "Step through the game that beats it"),
    can_be_played && html("a", { href: "#/check/play" }, "Play against it"),
  ];
  return [
    html("h2", { class: passed ? "passed" : "" }, heading),
    html("ol", { class: "steps" }, ...steps.map(ticked)),
    ...passages.map(shown),
    html("div", { class: "row" }, ...links.filter((link) => link instanceof HTMLElement)),
  ].filter((part) => part.hasChildNodes());
}

/** @param {BotReport["steps"][number]} step */
function ticked({ caption, holds }) {
  const [sign, word] = SIGNS[`${holds}`];
  const tick = html("span", { role: "img", "aria-label": word }, sign);
  return html("li", { class: `holds-${holds}` }, tick, caption);
}

/** @param {BotReport["passages"][number]} passage */
function shown(passage) {
  switch (passage.kind) {
    case "heading":
      return html("h3", {}, passage.text);
    case "paragraph":
      return html("p", {}, passage.text);
    case "verbatim":
      return html("pre", { tabindex: 0, translate: "no" }, passage.lines.join("\n"));
    case "picture":
      return drawn(passage);
  }
}

/**
 * A board, in whatever marks the program uses.
 * @param {Picture} picture
 */
function drawn({ squares, stressed, needed }) {
  const cells = squares.map((mark, at) => {
    if (stressed.includes(at)) return html("td", { class: "stressed" }, `[${mark}]`);
    return needed.includes(at) ? html("td", { class: "needed" }, "★") : html("td", {}, mark);
  });
  const rows = [0, 3, 6].map((start) => html("tr", {}, ...cells.slice(start, start + 3)));
  return html("table", { class: "picture", translate: "no", "aria-label": "The board" }, ...rows);
}
