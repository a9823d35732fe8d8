// The panel that says who wins the position on the board, and why.

/** @import { Outcome, Solution, View } from "../api.js" */
/** @import { Scope } from "../ui/job.js" */

import { BADGE_WORDS } from "../board/panel.js";
import { fill, h } from "../ui/dom.js";
import { Job } from "../ui/job.js";
import { explanation } from "./explanation.js";
import { thermograph } from "./thermograph.js";

/** @type {Record<Outcome, string>} */
export const OUTCOME_WORDS = {
  N: "The player to move wins",
  P: "The player to move loses",
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  D: "Best play is a draw",
};

/** @type {Record<Solution["method"], string>} */
const METHOD_WORDS = {
  theorem: "a theorem",
  period: "a proved period",
  search: "search",
  proof: "a proof for all sizes",
};

export class Why {
  #body = h("div", { class: "stack" });
  /** @type {View | null} */
  #view = null;
  #job;

  /**
   * @param {Scope} scope
   * @param {boolean} open Nothing is solved while the panel is closed.
   * @param {(open: boolean) => void} [onToggle]
   */
  constructor(scope, open, onToggle) {
    this.#job = new Job(scope);
    const summary = h("summary", {}, h("h2", {}, "Who wins, and why?"));
    this.element = h(
      "details",
      { class: "card why", open, hidden: true },
      summary,
      this.#job.element,
      this.#body,
    );
    let wasOpen = open;
    this.element.addEventListener("toggle", () => {
      if (wasOpen === this.element.open) return;
      wasOpen = this.element.open;
      onToggle?.(wasOpen);
      if (this.#view) this.follow(this.#view);
    });
  }

  /** @param {View} view */
  follow(view) {
    const { position } = view;
    this.#view = view;
    this.element.hidden = false;
    this.#job.stop();
    // The old answer keeps its room, unseen, so that the page does not jump at each move.
    this.#body.classList.add("stale");
    if (!this.element.open) return;
    void this.#job.run("Solving", async (ask) => {
      const solution = await ask({ ask: "solve", position, explain: true, max_moves: 20 });
      fill(this.#body, verdict(solution), explanation(solution.explanation?.steps ?? []));
      this.#body.classList.remove("stale");
      if (view.partizan && solution.value !== null) {
        this.#body.append(thermograph(await ask({ ask: "thermograph", position })) ?? "");
      }
    });
  }
}

/** @param {Solution} solution */
function verdict({ position, outcome, left_first, right_first, value, method }) {
  const words =
    outcome === "D" && left_first && right_first && left_first !== right_first
      ? `Left ${BADGE_WORDS[left_first]} by starting, and Right ${BADGE_WORDS[right_first]} by starting`
      : OUTCOME_WORDS[outcome];
  const brief = position.length > 120 ? `${position.slice(0, 120)}…` : position;
  const facts = [h("code", {}, brief), value && " = ", value && h("code", {}, value)];
  return h(
    "div",
    { class: "verdict" },
    h("span", { class: `outcome ${outcome}` }, outcome),
    h(
      "div",
      {},
      h("p", { class: "headline" }, words),
      h("p", { class: "hint" }, ...facts, `, by ${METHOD_WORDS[method]}`),
    ),
  );
}
