// The page as a server serves it.

import { Page } from "./page.js";
import { connect } from "./socket.js";

/** @type {Page} */
const page = new Page(
  connect(
    (message) => page.receive(message),
    (reason) => page.stop(reason),
  ),
);
