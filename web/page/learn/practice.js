// Endless practice: who wins a generated position, and with which moves?

/** @import { Scope } from "../ui/job.js" */

import { Why } from "../play/why.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Job, randomSeed } from "../ui/job.js";
import { Quiz } from "./questions.js";

/**
 * Settles each `<a|b>` in a family at random.
 *
 * @param {string} family
 */
function chosen(family) {
  return family.replace(/<([^<>\s]*\|[^<>\s]*)>/g, (_, /** @type {string} */ inner) => {
    const options = inner.split("|");
    return options[randomSeed() % options.length] ?? "";
  });
}

/**
 * @param {Scope} scope
 * @param {string} family
 */
export function practice(scope, family) {
  const job = new Job(scope);
  const place = h("div", { class: "stack", tabindex: -1 });
  const score = h("p", { class: "hint" });
  let [right, asked] = [0, 0];
  const next = () =>
    job.run("Choosing a position", async (ask) => {
      const { position } = await ask({
        ask: "practice",
        family: chosen(family),
        seed: randomSeed(),
      });
      const view = await ask({ ask: "view", position, turn: "left" });
      const { missed } = await ask({ ask: "grade", position, turn: "left", moves: [] });
      const quiz = new Quiz(scope, view);
      if (asked > 0) place.focus();
      fill(place, quiz.element);
      void (async () => {
        const answers = [await quiz.outcome(), !missed?.length || (await quiz.moves())];
        [right, asked] = [right + Number(answers.every(Boolean)), asked + 1];
        score.textContent = `${right} of ${asked} right at the first try.`;
        const why = new Why(scope, false);
        why.follow(view);
        const another = button([icon("restart"), "Another position"], next, "primary");
        place.append(h("div", { class: "checking" }, score, another), why.element);
      })();
    });
  void next();
  return h("div", {}, job.element, place);
}
