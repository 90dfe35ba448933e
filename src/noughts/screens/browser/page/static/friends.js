// Playing by link: inviting, joining, a friend's requests, and moving to another device.

/** @import {Link, PrivateLink, ViewMessage, Waiting, Whose} from "messages" */
/** @import {Send} from "./page.js" */
import { byId, fieldById, fit, setText, showIf, svg } from "./dom.js";

const QUIET_ZONE = 4; // modules of white that a camera needs around a QR code

/** @param {Send} send */
export function connectFriends(send) {
  byId("invite").onclick = () => send({ do: "Invite" });
  byId("carry").onclick = byId("carry-seat").onclick = () => send({ do: "Carry" });
  byId("claim").onclick = () => send({ do: "Claim", secret: seatSecret() });
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    send({ do: "Join", name: fieldById("join-name").value });
  };
  addEventListener("hashchange", () => askWhose(send));
}

/** @param {Send} send */
export function askWhose(send) {
  if (seatSecret()) send({ do: "Inspect", secret: seatSecret() });
  else showIf("claiming", false);
}

/** @param {Whose} whose */
export function showWhose({ title, text }) {
  setText("claiming-title", title);
  setText("claiming-text", text);
  showIf("claiming", true);
}

/** @param {ViewMessage} message */
export function showFriends({ view, game, link, settings, buttons }) {
  const isAsked = buttons.some(({ action }) => action === "accept" || action === "withdraw");
  const waiting = link?.waiting && view.part.kind === "game";
  showIf("carry-seat", link && link.role !== "watcher" && view.part.kind === "game");
  if (!link || !settings) return;
  byId("screen").classList.toggle("waiting", waiting);
  byId("screen").classList.toggle("is-asked", isAsked);
  showIf("request", isAsked);
  setText("request-told", isAsked ? link.request : "");
  fit(byId("request-told"));
  showIf("invitation", waiting && link.invitation);
  showIf("joining", waiting && link.role === "watcher" && !seatSecret());
  // The question stays once it is answered, or the link would jump from under a finger.
  if (!link.name) showIf("naming", true);
  showIf("invite-local", !link.reachable);
  fieldById("join-name").defaultValue = link.name;
  setText("terms", `You play ${settings.mark === "x" ? "O" : "X"} in ${game.name}`);
  if (link.invitation) showLink("invite", link.invitation);
}

/** @param {Waiting} waiting */
export function showWhoWaits({ friends: [first, ...others] }) {
  showIf("friend-waits", first);
  if (!first) return;
  const bar = byId("friend-waits");
  bar.setAttribute("href", others.length ? "/history" : `/play/${first.link}`);
  bar.textContent = others.length
    ? `There is news from ${others.length + 1} friends.`
    : first.awaited;
  fit(byId("saying"));
}

/** @param {PrivateLink} message */
export function showPrivateLink({ link, reachable }) {
  showLink("private", link);
  showIf("private", true);
  showIf("private-local", !reachable);
  byId("private-link").focus();
  byId("private").scrollIntoView({ block: "nearest" });
}

/** The secret of a private link. It is after the #, so no server or link preview ever sees it. */
function seatSecret() {
  return new URLSearchParams(location.hash.slice(1)).get("seat") ?? "";
}

/**
 * @param {string} kind
 * @param {Link} link
 */
function showLink(kind, { address, qr }) {
  fieldById(`${kind}-link`).value = address;
  const dark = qr.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = qr.length + 2 * QUIET_ZONE;
  const box = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` };
  const code = svg(
    "svg",
    { ...box, role: "img", "aria-label": "QR code" },
    svg("path", { d: dark.join("") }),
  );
  byId(`${kind}-qr`).replaceChildren(code);
}
