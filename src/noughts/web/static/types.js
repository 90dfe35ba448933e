// The shapes of the server's messages, for the type checker. No page loads this file.

/**
 * @typedef {object} Scene
 * @property {string} position rows, turn and line, as in "x../.o./... x 3"
 * @property {string | null} last
 * @property {boolean} playable
 * @property {[mark: string, cells: string[]][]} highlights
 * @property {string[]} rings
 * @property {string[]} ticks
 * @property {[cell: string, mark: string, number: number][]} ghosts
 * @property {[cell: string, value: string, short: string, text: string][]} badges
 * @property {[cell: string, sign: string][]} flags
 * @property {string[][]} strikes
 */

/**
 * @typedef {[mark: string, name: string, title: string, wins: number, toMove: boolean, here: boolean]} Side
 * @typedef {[number: number, mark: string, place: string, flag: string]} Entry
 * @typedef {{number: number, leads: number[], moments: number[]}} Review
 * @typedef {Record<"opponent" | "board" | "rules" | "mark" | "starter" | "name", string>} Settings
 */

/**
 * @typedef {object} View
 * @property {"view"} type
 * @property {Scene} scene
 * @property {string} headline
 * @property {string} lastMove
 * @property {string} title
 * @property {string} note
 * @property {string} prompt
 * @property {string} certainty
 * @property {string} line
 * @property {number} lineLength
 * @property {Entry[]} moves
 * @property {Side[]} sides
 * @property {number} ties
 * @property {string[]} actions
 * @property {string | null} defaultAction
 * @property {boolean} showingValues
 * @property {Review | null} review
 * @property {string | null} reviewLink
 * @property {Settings} settings
 * @property {string} warning
 * @property {"host" | "guest" | "watcher"} role
 * @property {boolean} [waiting] for a friend to join; given only in a game by link
 * @property {{link: string, qr: string[], shared: boolean}} [invitation]
 */

/**
 * @typedef {{type: "options"} & Record<"opponent" | "board" | "starter", Record<string, string>>} Options
 * @typedef {{id: number, scene: Scene, title: string, details: string, verb: string}} SavedGame
 * @typedef {{type: "history", games: SavedGame[], records: string[][], friends: string[][],
 *   ifEmpty: string}} History
 * @typedef {View | Options | History | {type: "pong"} | {type: "refused", text: string}
 *   | {type: "go", to: string} | {type: "private", link: string, qr: string[]}} Message
 * @typedef {(request: {do: string} & Record<string, string | number>) => void} Send
 */

export {};
