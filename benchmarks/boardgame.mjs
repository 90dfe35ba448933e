// The peer of the web benchmark: boardgame.io's server with 3x3, saving nothing.
// It is run from a folder in which that package has been installed. The argument is the port.

import { createRequire } from "node:module";

const { Server } = createRequire(`${process.cwd()}/`)("boardgame.io/server");
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/** @typedef {{G: {cells: (string | null)[]}, playerID: string}} State */
const game = {
  name: "noughts",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    /**
     * @param {State} state
     * @param {number} cell
     */
    mark({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return "INVALID_MOVE";
      G.cells[cell] = playerID;
    },
  },
  /** @param {State} state */
  endIf({ G }) {
    const marks = LINES.map((line) => [...line].map((at) => G.cells[Number(at)]));
    const won = marks.find(([a, b, c]) => a !== null && a === b && b === c);
    return won ? { winner: won[0] } : G.cells.every(Boolean) && { draw: true };
  },
};

// Its `run` would listen on every network, so the app is started here, on loopback alone.
const server = Server({ games: [game], origins: [] });
await server.db.connect();
server.app.server.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("listening"));
