// Playing by link: inviting, joining, and carrying a seat to another device.

/** @import {Link, ViewMessage} from "messages" */
/** @import {Send} from "./socket.js" */
import { byId, copy, fieldById, setText, svg } from "./dom.js";

const QUIET_ZONE = 4; // modules of white that a camera needs around a QR code

/** @param {Send} send */
export function connectFriends(send) {
  byId("invite").onclick = () => send({ do: "Invite" });
  byId("carry").onclick = () => send({ do: "Carry" });
  byId("claim").onclick = () => send({ do: "Claim", secret: seatSecret() });
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    send({ do: "Join", name: fieldById("join-name").value });
  };
  for (const button of document.querySelectorAll("button")) {
    const id = button.dataset.copy;
    if (id) button.onclick = () => copy(fieldById(id).value);
  }
}

/** @param {ViewMessage} message */
export function showFriends({ view, link, settings }) {
  if (!link || !settings) return;
  const { invitation, role, waiting } = link;
  if (role !== "watcher" && seatSecret()) history.replaceState(null, "", location.pathname);
  byId("game").classList.toggle("waiting", waiting);
  byId("coach").hidden = waiting;
  byId("invitation").hidden = !invitation;
  byId("claiming").hidden = !seatSecret();
  byId("joining").hidden = !waiting || role !== "watcher" || Boolean(seatSecret());
  byId("carrying").hidden = waiting || role === "watcher";
  byId("request").hidden = !link.request;
  setText("request-told", link.request);
  fieldById("join-name").defaultValue = link.name;
  for (const warning of document.querySelectorAll(".not-shared")) {
    warning.toggleAttribute("hidden", link.reachable);
  }
  const mark = settings.mark === "x" ? "O" : "X";
  setText("terms", `${settings.board_title}. You play ${mark}. ${view.remark.prompt}`);
  if (invitation) showLink("invite", invitation);
}

/** @param {Link} link */
export function showPrivateLink(link) {
  showLink("private", link);
  byId("carry").hidden = true;
  byId("private").hidden = false;
  byId("private-link").focus();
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
