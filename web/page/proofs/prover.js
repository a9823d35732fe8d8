// The card that finds who wins a family at all sizes, or proves a claim about it.

/** @import { Link } from "../link.js" */
/** @import { Visit } from "../main.js" */
/** @import { Scope } from "../ui/job.js" */

import { button, menu } from "../ui/controls.js";
import { fill, freshId, h } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { Job } from "../ui/job.js";
import { theorem } from "./theorem.js";

/** @type {[Link["about"], string][]} */
const CLAIMS = [
  ["P", "The player to move loses when"],
  ["N", "The player to move wins when"],
  ["L", "Left always wins when"],
  ["R", "Right always wins when"],
  ["nimber", "The nimber is"],
];

export class Prover {
  #answer = h("div", { class: "stack proof", "aria-live": "polite" });
  #button = button("", () => this.#prove(), "primary");
  /** @type {string | null} */
  #family = null;
  #visit;
  #job;
  #claim;
  #onFailure;

  /**
   * @param {Scope} scope
   * @param {Visit} visit
   * @param {(error: unknown) => boolean} onFailure Shows an error that lies in another text.
   */
  constructor(scope, visit, onFailure) {
    const { link, update } = visit;
    this.#visit = visit;
    this.#job = new Job(scope);
    this.#onFailure = onFailure;
    this.#claim = new Editor({
      label: "Formula, if you have one",
      source: ["claim", "nimber"],
      text: link.claim,
      onInput: () => {
        link.claim = this.#claim.text;
        this.#reset();
      },
      onEnter: () => this.#prove(),
    });
    const about = menu("Your claim", CLAIMS, link.about, (about) => {
      update({ about });
      this.#reset();
    });
    const id = freshId();
    this.element = h(
      "section",
      { class: "card stack prover", "aria-labelledby": id },
      h(
        "div",
        {},
        h("h2", { id }, "Prove it for all sizes"),
        h(
          "p",
          { class: "hint" },
          "Takes the table’s positions, and lets their ranges run on for ever.",
        ),
      ),
      h("div", { class: "claim" }, about, this.#claim.element),
      this.#button,
      this.#job.element,
      this.#answer,
    );
    this.#reset();
  }

  /** @param {string | null} family Null while there is none, or the rules are being read. */
  follow(family) {
    if (family === this.#family) return;
    this.#family = family;
    this.#reset();
  }

  /** An answer is dropped as soon as its question changes. */
  #reset() {
    this.#job.stop();
    this.#claim.accept();
    fill(this.#answer);
    fill(this.#button, this.#claim.text.trim() ? "Prove my claim" : "Find the theorem");
    this.#button.ariaDisabled = String(this.#family === null);
  }

  #prove() {
    const [family, text, { about }] = [this.#family, this.#claim.text, this.#visit.link];
    if (family === null) return;
    const claim = about === "nimber" ? { nimber: text } : { claim: text, outcome: about };
    const question = { family, unbounded: true, explain: true, ...(text.trim() ? claim : {}) };
    this.#visit.update({ claim: text });
    this.#reset();
    void this.#job.run(
      "Looking for a proof",
      async (ask) => {
        fill(this.#answer, ...theorem(await ask({ ask: "prove", ...question })));
      },
      (error) => this.#claim.reject(error) || this.#onFailure(error),
    );
  }
}
