// A report on a program. It quotes the program, so it goes in only as text.

/** @import {BotReport, Picture} from "messages" */
import { html } from "../../page/static/dom.js";

const SIGNS = { true: ["✓", "Yes"], false: ["✗", "No"], null: ["?", "Not tried"] };
const EXACT = new RegExp(
  [
    /program\.py line (?<line>\d+)(?<code> \(.*?\)(?=\.( |$)))?/,
    /(?<lead>, type |, put ).*?(?=\.( |$)| at the top)/,
    /\[\[.*?\]\]|\b\w+Error\b|\b(choose|minimax|input|print)(\(.*?\)|(?= returned))/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** @param {BotReport} report */
export function reported(report) {
  const { heading, passed, steps, passages, losing_game, transcript, can_be_played } = report;
  const links = [
    transcript && html("button", { type: "button", "data-transcript": transcript }, "Replay it"),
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

/**
 * A line that it names becomes a button. Code and what to type are kept from translation.
 * @param {string} text
 */
export function paragraph(text) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let done = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(EXACT)) {
    const { lead = "", line, code = "" } = groups;
    parts.push(text.slice(done, index) + lead);
    if (line)
      parts.push(html("button", { type: "button", "data-line": line }, `program.py line ${line}`));
    parts.push(html("span", { translate: "no" }, line ? code : whole.slice(lead.length)));
    done = index + whole.length;
  }
  return html("p", {}, ...parts, text.slice(done));
}

/** @param {HTMLElement} element */
export function linesIn(element) {
  return [...element.querySelectorAll("button")].map(({ dataset }) => Number(dataset.line));
}

/** @param {BotReport["steps"][number]} step */
function ticked({ caption, holds }) {
  return html("li", { class: `holds-${holds}` }, tick(holds), caption);
}

/** @param {boolean | null} holds */
export function tick(holds) {
  const [sign, word] = SIGNS[`${holds}`];
  return html("span", { role: "img", "aria-label": word }, sign);
}

/** @param {BotReport["passages"][number]} passage */
function shown(passage) {
  switch (passage.kind) {
    case "heading":
      return html("h3", {}, passage.text);
    case "paragraph":
      return paragraph(passage.text);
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
