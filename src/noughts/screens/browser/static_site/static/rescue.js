// What the page does when the site does not start. It is inline, so it needs no other file.
//
// Each file is fetched against its hash, and a bad copy is replaced. If all are then whole, the page
// reloads, once. Otherwise it names the file.

{
  const TOO_OLD = "Noughts could not start. This browser may be too old.";
  let isLooking = false;

  /**
   * @param {string} address
   * @param {string} integrity
   * @returns {Promise<"whole" | "mended" | "bad">}
   */
  const stateOf = async (address, integrity) => {
    /** @param {RequestCache} cache */
    const isWhole = (cache) => fetch(address, { integrity, cache }).then(Boolean, () => false);
    if (await isWhole("default")) return "whole";
    for (const name of (await globalThis.caches?.keys()) ?? []) {
      await (await caches.open(name)).delete(address, { ignoreVary: true });
    }
    return (await isWhole("reload")) ? "mended" : "bad";
  };

  /** @param {string} text */
  const say = (text) => {
    const again = Object.assign(document.createElement("button"), { textContent: "Try again" });
    again.onclick = () => location.reload();
    for (const part of document.querySelectorAll("main > *")) {
      part.toggleAttribute("hidden", part.id !== "stopped");
    }
    document.getElementById("stopped")?.replaceChildren(text, again);
  };

  const rescue = async () => {
    if (isLooking) return;
    isLooking = true;
    if (document.readyState === "loading") {
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    }
    /** @type {{hashes: Record<string, string>, version: string}} */
    const { hashes, version } = JSON.parse(document.getElementById("built-in")?.textContent ?? "");
    const names = Object.keys(hashes);
    const states = await Promise.all(
      names.map((name) => stateOf(`${version}/${name}`, hashes[name])),
    );
    const bad = names.find((_, at) => states[at] === "bad");
    if (bad) {
      say(`Noughts could not start: the file ${version}/${bad} is missing, blocked or damaged.`);
    } else if (history.state === "rescued") {
      say(TOO_OLD);
    } else if (document.body.classList.contains("ready") && !states.includes("mended")) {
      say("Something has gone wrong. Your games and your program are kept.");
    } else {
      history.replaceState("rescued", "");
      location.reload();
    }
  };

  addEventListener("failed", rescue);
  addEventListener(
    "error",
    ({ target }) => {
      const isAFile = target instanceof HTMLScriptElement || target instanceof HTMLLinkElement;
      if (isAFile || !document.body?.classList.contains("started")) rescue();
    },
    true,
  );
}
