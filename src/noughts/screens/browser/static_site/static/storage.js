// The file of saved games, kept in IndexedDB in pieces, so that a move rewrites only a few.
//
// Each change is made inside one transaction, which first reads what any other tab has stored. The
// browser runs such transactions one at a time, and each whole or not at all.

const NAME = "noughts";
const PIECES = "games.sqlite3";
const HEAD = "head"; // beside the numbered pieces: their count, and a name for this state of them
const PIECE_BYTES = 32_768;
const NOT_KEPT =
  "This browser is not keeping your games: its storage is full, or not allowed. " +
  "You can play on, and History can save them as a file.";

export class SavedGames {
  /** @type {Promise<IDBDatabase | undefined> | undefined} */
  #database = open();
  #otherTabs = new BroadcastChannel(NAME);
  /** @type {Uint8Array[]} As they are stored. */
  #pieces = [];
  #state = "";
  #isAhead = false; // the file has changes that are not stored
  /** @type {any} */
  #files;
  #path = "";
  #tell;

  /**
   * @param {() => void} onNews is called when another tab has stored something
   * @param {(trouble: string) => void} tell
   */
  constructor(onNews, tell) {
    this.#otherTabs.onmessage = onNews;
    this.#tell = tell;
  }

  /**
   * @param {any} files Python's file system
   * @param {string} path
   */
  useFile(files, path) {
    this.#files = files;
    this.#path = path;
  }

  /** @returns {Uint8Array<ArrayBuffer>} */
  bytes() {
    const { exists } = this.#files.analyzePath(this.#path);
    return exists ? this.#files.readFile(this.#path) : new Uint8Array();
  }

  /**
   * Bring the file up to date, make a change, and store it. The change is made whatever fails.
   * @param {(isNews: boolean) => boolean} change tells whether it has written to the file
   */
  async change(change) {
    let isMade = false;
    const wasAhead = this.#isAhead;
    const make = (/** @type {boolean} */ isNews) => {
      isMade = true;
      this.#isAhead = change(isNews) || this.#isAhead;
    };
    // Safari drops the connections of a tab that is out of sight, so a second try has a new one.
    for (let tries = 2; tries && !isMade; tries--) {
      this.#database ??= open();
      const database = await this.#database;
      await this.#inATransaction(database, make).catch((error) => {
        if (!(error instanceof DOMException)) throw error;
        database?.close();
        this.#database = undefined;
      });
    }
    if (!isMade) make(false);
    if (this.#isAhead !== wasAhead) this.#tell(this.#isAhead ? NOT_KEPT : "");
  }

  /**
   * @param {IDBDatabase | undefined} database
   * @param {(isNews: boolean) => void} make
   */
  async #inATransaction(database, make) {
    if (!database) throw new DOMException("refused");
    const transaction = database.transaction(PIECES, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(PIECES);
    const ended = new Promise((resolve) => {
      transaction.oncomplete = transaction.onabort = resolve;
    });
    const { state = "", count = 0 } = (await resultOf(store.get(HEAD))) ?? {};
    const isNews = state !== this.#state;
    // Each tab now has games that the other lacks. Neither file may replace the other.
    if (isNews && this.#isAhead) return;
    if (isNews) this.#takeIn(state, (await resultOf(store.getAll())).slice(0, count));
    make(isNews);
    if (!this.#isAhead) return;

    const bytes = this.bytes();
    const pieces = [];
    for (let at = 0; at * PIECE_BYTES < bytes.length; at++) {
      pieces.push(bytes.slice(at * PIECE_BYTES, (at + 1) * PIECE_BYTES));
      const old = this.#pieces[at];
      if (!old || indexedDB.cmp(old, pieces[at])) store.put(pieces[at], at);
    }
    const head = { state: `${Date.now()} ${Math.random()}`, count: pieces.length };
    store.put(head, HEAD);
    if ((await ended).type !== "complete") return;
    [this.#state, this.#pieces, this.#isAhead] = [head.state, pieces, false];
    this.#otherTabs.postMessage(null);
  }

  /**
   * Put a new file in the old one's place, which is how Python knows to read it afresh.
   * @param {string} state
   * @param {Uint8Array[]} pieces
   */
  #takeIn(state, pieces) {
    const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    for (const [at, piece] of pieces.entries()) bytes.set(piece, at * PIECE_BYTES);
    this.#files.writeFile(`${this.#path}.new`, bytes);
    this.#files.rename(`${this.#path}.new`, this.#path);
    [this.#state, this.#pieces] = [state, pieces];
  }
}

/** @returns {Promise<IDBDatabase | undefined>} */
async function open() {
  try {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(PIECES);
    const database = await resultOf(request);
    database.onversionchange = () => database.close();
    return database;
  } catch {
    return undefined;
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
