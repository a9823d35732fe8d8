// The screen where rules are written and any family is tabulated and proved.

/** @import { Example, Row } from "../api.js" */
/** @import { Link } from "../link.js" */
/** @import { Visit } from "../main.js" */

import { start } from "../data.js";
import { contextOf, shared, writeLink } from "../link.js";
import { Prover } from "../proofs/prover.js";
import { results } from "../tables/results.js";
import { menu, segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { icon } from "../ui/icons.js";
import { Job, pause, TYPING_MS } from "../ui/job.js";
import { copyLinkButton, download, downloadButton } from "../ui/share.js";

/** @param {Visit} visit */
export function rulesScreen(visit) {
  return new RulesScreen(visit).element;
}

class RulesScreen {
  #results = h("div", { class: "stack results" });
  #games = h("div", { class: "chips" });
  #visit;
  #scope;
  #job;
  #exporting;
  #rules;
  #family;
  #prover;

  /** @param {Visit} visit */
  constructor(visit) {
    const { link, signal, update } = visit;
    if (!link.rules && !link.family) update({ rules: start.rules });
    this.#visit = visit;
    this.#scope = { context: contextOf(link), signal };
    this.#job = new Job(this.#scope);
    this.#exporting = new Job(this.#scope);
    this.#rules = new Editor({
      label: "Rules",
      source: "rules",
      text: link.rules,
      placeholder: start.rules,
      onInput: () => this.#changed(TYPING_MS, true),
    });
    this.#family = new Editor({
      label: "Positions to tabulate",
      source: "family",
      text: link.family,
      onInput: () => {
        link.family = this.#family.text;
        this.#changed(2 * TYPING_MS);
      },
      onEnter: () => this.#refresh(0),
    });
    this.#prover = new Prover(this.#scope, visit, (error) => this.#reject(error));
    const lead =
      "A rule is a position, an arrow, and what a move leaves. The table follows as you type.";
    this.element = h(
      "div",
      { class: "stack loose" },
      h(
        "div",
        {},
        h("h1", {}, link.rules ? "Write a game" : "Tabulate a game"),
        h("p", { class: "lead" }, lead),
      ),
      h(
        "div",
        { class: "columns wide-right" },
        h("div", { class: "stack" }, this.#examples(), this.#rules.element, this.#games, syntax()),
        h(
          "div",
          { class: "stack" },
          h(
            "section",
            { class: "card stack", "aria-label": "Table" },
            this.#family.element,
            this.#toolbar(),
            this.#job.element,
            this.#results,
          ),
          this.#prover.element,
        ),
      ),
    );
    this.#refresh(0);
  }

  /**
   * A proof outlives a redrawn table, but not a change to the text.
   *
   * @param {number} delay
   * @param {boolean} [rewritten]
   */
  #changed(delay, rewritten) {
    this.#prover.follow(null);
    this.#refresh(delay, rewritten);
  }

  /**
   * @param {number} delay
   * @param {boolean} rewritten Whether it is the rules that changed.
   */
  #refresh(delay, rewritten = false) {
    const { link, update } = this.#visit;
    this.#results.inert = true;
    this.#exporting.stop();
    void this.#job.run(
      "Filling the table",
      async (ask, signal) => {
        await pause(delay, signal);
        update({ rules: this.#rules.text });
        this.#scope.context = contextOf(link);
        fill(this.#games);
        const own = (await ask({ ask: "games" })).games.filter((game) => game.own);
        this.#rules.accept();
        fill(this.#games, ...own.map(({ example }) => playButton(example, link)));
        // The family follows the rules, unless it was typed. One of other games yields to new rules.
        const words = link.family.split(/[^\p{L}\d_]+/u);
        if (rewritten && own.length > 0 && !own.some(({ name }) => words.includes(name))) {
          update({ family: "" });
        }
        if (!link.family && document.activeElement !== this.#family.input) {
          this.#family.text = own.find(({ family }) => family)?.family ?? "";
        }
        const family = this.#family.text;
        // A proof need not wait for the table, which may be far too large.
        this.#prover.follow(family.trim() ? family : null);
        const table = family.trim() ? await ask({ ask: "table", family, show: link.show }) : null;
        this.#family.accept();
        const none = h(
          "p",
          { class: "hint" },
          "To see a table, type a position above with its “for” clauses.",
        );
        fill(
          this.#results,
          ...(table ? results(table, link.show, (row) => this.#play(row)) : [none]),
        );
        this.#results.inert = false;
      },
      (error) => this.#reject(error),
    );
  }

  /** @param {unknown} error */
  #reject(error) {
    return this.#rules.reject(error) || this.#family.reject(error);
  }

  /** @param {Row} row */
  #play({ position }) {
    if (position) this.#visit.go({ ...shared(this.#visit.link), position });
  }

  #examples() {
    const job = new Job(this.#scope);
    const place = h("div", {}, job.element);
    void job.run("Listing the examples", async (ask) => {
      const { examples } = await ask({ ask: "examples", rules: "" });
      /** @type {[string, string][]} */
      const options = [["", "Choose…"], ...examples.map(named)];
      const choose = menu("Start from an example", options, "", (name) => {
        const example = examples.find((other) => other.name === name);
        if (!example) return;
        this.#rules.text = example.rules;
        this.#visit.link.family = "";
        this.#changed(0);
      });
      place.append(choose);
    });
    return place;
  }

  #toolbar() {
    const { link, update } = this.#visit;
    /** @type {[Link["show"], string][]} */
    const shows = [
      ["value", "Values"],
      ["outcome", "Who wins"],
    ];
    const show = segmented("Show", shows, link.show, (show) => {
      update({ show });
      this.#refresh(0);
    });
    const job = this.#exporting;
    const files = /** @type {const} */ (["csv", "svg"]).map((format) =>
      downloadButton(format, () =>
        job.run("Writing the file", async (ask) => {
          const { text } = await ask({
            ask: "export",
            family: this.#family.text,
            show: link.show,
            format,
          });
          download(`table.${format}`, text);
        }),
      ),
    );
    const sharing = h("div", { class: "sharing" }, copyLinkButton(), ...files);
    return h("div", {}, h("div", { class: "settings" }, show.element, sharing), job.element);
  }
}

/**
 * An example by its name and the first words of its comment.
 *
 * @param {Example} example
 * @returns {[string, string]}
 */
function named({ name, rules }) {
  const words = /^#\s*([^\n:.]+)/.exec(rules)?.[1];
  return [name, words ? `${name}: ${words}` : name];
}

/**
 * @param {string} position
 * @param {Link} link
 */
function playButton(position, link) {
  const href = writeLink({ ...shared(link), position });
  return h("a", { class: "button primary", href }, icon("play"), `Play ${position}`);
}

function syntax() {
  const entries = start.syntax.flatMap(([rule, words]) => [
    h("dt", {}, h("code", {}, rule)),
    h("dd", {}, words),
  ]);
  const open = matchMedia("(min-width: 60rem)").matches;
  return h(
    "details",
    { class: "syntax", open },
    h("summary", {}, "How rules are written"),
    h("dl", {}, ...entries),
  );
}
