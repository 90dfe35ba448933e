// A perfect 3x3 bot that speaks the line protocol. Try: noughts check "run:node examples/bot.mjs"

import { createInterface } from "node:readline";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/**
 * Minimax. A win scores 10, less one for each move of delay; a draw scores 0.
 * @param {string[]} board nine of "x", "o" and "."
 * @param {string} mark the side to move
 * @returns {{cell: number, score: number}}
 */
function bestMove(board, mark) {
  let best = { cell: -1, score: 0 };
  for (let cell = 0; cell < 9; cell++) {
    if (board[cell] !== ".") continue;
    board[cell] = mark;
    let score = 10;
    if (!LINES.some((line) => [...line].every((at) => board[Number(at)] === mark))) {
      const reply = bestMove(board, mark === "x" ? "o" : "x").score;
      score = Math.sign(reply) - reply;
    }
    board[cell] = ".";
    if (best.cell < 0 || score > best.score) best = { cell, score };
  }
  return best;
}

// Each line is a position such as "x../.o./... x 3", and each answer a cell such as "c3".
for await (const line of createInterface({ input: process.stdin })) {
  const [rows, turn] = line.split(" ");
  const { cell } = bestMove([...rows.replaceAll("/", "")], turn);
  console.log("abc"[cell % 3] + (Math.floor(cell / 3) + 1));
}
