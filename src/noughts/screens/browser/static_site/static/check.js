// Check my bot: running and checking the pupil's text. Only that screen loads this.

/** @import {RunSoFar} from "messages" */
/** @import {BuiltIn} from "./sandbox.js" */
/** @import {Referee} from "./tasks.js" */
import { byId, fieldById, html, setText, showIf, toast } from "../../page/static/dom.js";
import { linesIn, paragraph, reported } from "./report.js";
import { Tasks } from "./tasks.js";
import { keepVersion } from "./versions.js";
import { connectWork, MOST_CHARACTERS, TOO_LONG } from "./work.js";

const MOST_SHOWN = 50_000; // characters, from the end of a run's screen

export class Checking {
  #tasks;
  #editor;
  /** @type {"" | "check" | "run"} What Stop would stop. */
  #doing = "";
  #source = ""; // of what is shown
  #screen = "";
  #transcript = "";

  /**
   * @param {Referee} referee
   * @param {BuiltIn & {starter: string}} builtIn
   */
  constructor(referee, builtIn) {
    this.#tasks = new Tasks(referee, builtIn);
    this.#tasks.onPrinted = (printed) => this.#print(this.#screen + printed);
    this.#editor = connectWork(builtIn.starter, () => this.#sayIfStale());
    byId("run").onclick = () => this.#run("");
    byId("run-check").onclick = () => this.#check();
    byId("stop").onclick = () => this.stop();
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      this.#answer(fieldById("typed").value);
    };
    byId("results").onclick = ({ target }) => {
      const { line, transcript } =
        /** @type {HTMLElement} */ (target).closest("button")?.dataset ?? {};
      if (line) this.#editor.goTo(Number(line));
      if (transcript) this.#run(transcript);
    };
  }

  /** @param {string} line a position */
  move(line) {
    return this.#tasks.perform("move", this.#editor.text, line);
  }

  stop() {
    const [doing, { place }] = [this.#doing, this.#tasks];
    if (!doing) return;
    this.#tasks.stop();
    const told = paragraph(`You stopped it${place && `, at ${place}`}.`);
    this.#end(doing === "run" ? "ending" : "report", [told]);
  }

  /**
   * Tell whether there is a program to begin on.
   * @param {"check" | "run"} doing
   */
  #begin(doing) {
    const { text } = this.#editor;
    if (!text.trim()) toast("Write a program first, or use the starter.");
    else if (text.length > MOST_CHARACTERS) toast(TOO_LONG);
    if (!text.trim() || text.length > MOST_CHARACTERS) return false;
    keepVersion(text);
    [this.#doing, this.#source] = [doing, text];
    this.#editor.mark([]);
    this.#sayIfStale();
    for (const id of ["about", "report", "typing", "ending"]) showIf(id, false);
    showIf("console", doing === "run");
    showIf("working", true);
    byId("stop").removeAttribute("disabled");
    byId("results").scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * @param {"report" | "ending"} id
   * @param {HTMLElement[]} parts
   */
  #end(id, parts) {
    this.#doing = "";
    byId(id).replaceChildren(...parts);
    for (const other of ["working", "typing"]) showIf(other, false);
    showIf(id, true);
    this.#editor.mark(linesIn(byId(id)));
    if (!byId("editor").contains(document.activeElement)) byId(id).focus();
    byId("stop").setAttribute("disabled", "");
  }

  async #check() {
    if (!this.#begin("check")) return;
    const report = await this.#tasks.perform(
      "check",
      this.#source,
      fieldById("opening-answers").value,
    );
    if (report.wants_answers) showIf("answering", true);
    this.#end("report", reported(report));
  }

  /** @param {string} transcript to go through first, if any */
  async #run(transcript) {
    if (!this.#begin("run")) return;
    this.#tasks.stop(); // so that it starts as clean as Python would
    this.#screen = "";
    this.#print("");
    this.#show(await this.#tasks.perform("run", this.#source, transcript));
  }

  /** @param {string} answer */
  async #answer(answer) {
    if (!byId("working").hidden) return;
    this.#screen += `${answer}\n`;
    this.#print(this.#screen);
    fieldById("typed").value = "";
    showIf("working", true);
    this.#show(await this.#tasks.perform("run", this.#source, this.#transcript, answer));
  }

  /** @param {RunSoFar} run */
  #show({ screen, asks, fault, transcript }) {
    [this.#screen, this.#transcript] = [screen, transcript];
    this.#print(screen);
    if (!asks) {
      const told = fault ? paragraph(fault) : html("p", { class: "muted" }, "It has ended.");
      told.classList.toggle("fault", Boolean(fault));
      return this.#end("ending", [told]);
    }
    showIf("working", false);
    showIf("typing", true);
    byId("typed").focus();
    byId("typed").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #print(text) {
    setText("output", text.slice(-MOST_SHOWN));
    byId("output").scrollTop = byId("output").scrollHeight;
  }

  #sayIfStale() {
    showIf("stale", this.#source && this.#source !== this.#editor.text);
  }
}
