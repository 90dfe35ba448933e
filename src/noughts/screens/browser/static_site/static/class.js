// My class: a row for each student, and what can be saved. Only that screen loads this.

/** @import {Roll, StudentRow} from "messages" */
/** @import {BuiltIn} from "./sandbox.js" */
/** @import {Referee} from "./tasks.js" */
import { byId, download, fieldById, html, setText, showIf } from "../../page/static/dom.js";
import { reported, tick } from "./report.js";
import { Tasks } from "./tasks.js";
import { Projector } from "./tournament.js";

const MOST_BYTES = 100_000_000;
const MOST_FILES = 50_000;
const TOO_LARGE =
  "That is too much for a browser: the limit is 100 MB, in 50,000 files. Use noughts check.";
const NOT_SAVED = "The marks have not been saved. Forget them?";

export class Classroom {
  #tasks;
  #projector;
  /** @type {File[]} */
  #files = [];
  /** @type {Roll} */
  #roll = { names: [], warnings: [], fault: "", captions: [] };
  /** @type {number[]} For each student who is done, the first step that fails, or -1. */
  #stuckOn = [];
  #saved = 0;
  #isMarking = false;

  /**
   * @param {Referee} referee
   * @param {BuiltIn} builtIn
   */
  constructor(referee, builtIn) {
    this.#tasks = new Tasks(referee, builtIn);
    this.#tasks.onNews.mark = (/** @type {StudentRow} */ row) => {
      this.#stuckOn.push(row.steps.indexOf(false));
      this.#fill(row);
      this.#sayHowFar();
    };
    this.#tasks.perform("rehearse");
    this.#projector = new Projector(this.#tasks);
    for (const id of ["class-files", "class-folder"]) {
      byId(id).onchange = () => {
        this.#open([...(fieldById(id).files ?? [])]);
        fieldById(id).value = ""; // so that the same one can be chosen again
      };
    }
    byId("assignment").onchange = () => this.#open(this.#files);
    byId("stop-marking").onclick = () => (this.#isMarking ? this.#stop() : this.#mark());
    byId("save-marks").onclick = () => this.#save("marks");
    byId("save-reports").onclick = () => this.#save("reports");
    byId("to-tournament").onclick = () => location.assign("#/class/tournament");
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
  }

  /** @param {string} address */
  show(address) {
    const isOnTheProjector = address === "/class/tournament" && !byId("marks").hidden;
    if (address === "/class/tournament" && !isOnTheProjector) location.replace("#/class");
    if (isOnTheProjector) this.#stop();
    showIf("class", address === "/class");
    this.#projector.show(isOnTheProjector ? this.#roll.names : undefined);
  }

  get #isUnsaved() {
    return !byId("marks").hidden && this.#stuckOn.length > this.#saved;
  }

  /** @param {File[]} files */
  async #open(files) {
    if (!files.length) return;
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > MOST_BYTES || files.length > MOST_FILES) return setText("class-fault", TOO_LARGE);
    const wasMarking = this.#isMarking;
    this.#stop(); // or the time that the question is open would count against the programs
    if (this.#isUnsaved && !confirm(NOT_SAVED)) return wasMarking && this.#mark();
    this.#files = files;
    const [{ name, webkitRelativePath: path }] = files;
    setText(
      "class-name",
      path.split("/")[0] || (files.length > 1 ? `${files.length} files` : name),
    );
    for (const id of ["marks", "student"]) showIf(id, false);
    setText("class-fault", "");
    showIf("reading", true);
    const read = files.map(async (file) => [
      file.webkitRelativePath || file.name,
      new Uint8Array(await file.arrayBuffer()),
    ]);
    const given = await Promise.all(read).catch(() => undefined);
    if (files !== this.#files) return; // another has been chosen meanwhile
    if (given) this.#roll = await this.#tasks.perform("open", given, fieldById("assignment").value);
    if (files !== this.#files) return;
    const fault = given ? this.#roll.fault : "That could not be read. Choose it again.";
    showIf("reading", false);
    setText("class-fault", fault.replace("--assignment", "Assignment, below"));
    if (fault.includes("--assignment")) showIf("choosing", true);
    if (fault) return;
    this.#layOut();
    this.#mark();
  }

  #layOut() {
    [this.#stuckOn, this.#saved] = [[], 0];
    const { names, captions, warnings } = this.#roll;
    const heads = ["Student", "Verdict", ...captions, "Note"];
    byId("heads").replaceChildren(...heads.map((text) => html("th", { scope: "col" }, text)));
    const waiting = () =>
      html("td", { colspan: heads.length - 1, class: "muted" }, "Not marked yet");
    byId("rows").replaceChildren(
      ...names.map((name) =>
        html(
          "tr",
          {},
          html("th", { scope: "row", translate: "no" }, html("span", {}, name)),
          waiting(),
        ),
      ),
    );
    byId("class-warnings").replaceChildren(...warnings.map((text) => html("li", {}, text)));
    showIf("marks", true);
  }

  async #mark() {
    this.#isMarking = true;
    this.#sayHowFar();
    await this.#tasks.perform("mark");
    this.#isMarking = false;
    this.#sayHowFar();
  }

  #stop() {
    if (!this.#isMarking) return;
    this.#tasks.stop();
    this.#isMarking = false;
    this.#sayHowFar();
  }

  #sayHowFar() {
    const [done, all] = [this.#stuckOn.length, this.#roll.names.length];
    const counts = this.#roll.captions.map(
      (_, step) => this.#stuckOn.filter((at) => at === step).length,
    );
    const most = Math.max(0, ...counts);
    const steps = this.#roll.captions.filter((_, step) => counts[step] === most);
    const many = `${most} of ${done}${steps.length > 1 ? " each" : ""}`;
    setText("stuck", most ? `Most often stuck on: ${steps.join("; ")} (${many}).` : "");
    setText("how-far", `${done} of ${all} marked`);
    byId("marking").setAttribute("value", String(done / all));
    showIf("marking", this.#isMarking);
    showIf("stop-marking", done < all);
    setText("stop-marking", this.#isMarking ? "Stop" : "Go on");
    for (const id of ["save-marks", "save-reports", "to-tournament"]) {
      byId(id).toggleAttribute("disabled", this.#isMarking || !done);
    }
  }

  /** @param {StudentRow} row */
  #fill({ student, steps, note, report, code }) {
    const [line, name] = [byId("rows").children[student], this.#roll.names[student]];
    line.replaceChildren(
      html("th", { scope: "row", translate: "no" }, html("button", { type: "button" }, name)),
      html("td", { class: report.passed ? "passed" : "" }, report.heading),
      ...steps.map((holds) =>
        html("td", { class: `holds-${holds}` }, holds === null ? "" : tick(holds)),
      ),
      html("td", { class: "note", title: note }, note),
    );
    line.addEventListener("click", () => {
      setText("student-name", name);
      byId("student-report").replaceChildren(
        ...reported({ ...report, transcript: "", can_be_played: false }),
      );
      setText(
        "student-code",
        code || "There is no code to show. Open a notebook in your own editor.",
      );
      showIf("student", true);
      byId("student").focus();
    });
  }

  /** @param {"marks" | "reports"} what */
  async #save(what) {
    const { name, base64 } = await this.#tasks.perform(what);
    download(
      name,
      Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
    );
    if (what === "marks") this.#saved = this.#stuckOn.length;
  }
}
