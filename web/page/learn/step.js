// The activity of one step of a lesson.

/** @import { Scope } from "../ui/job.js" */
/** @import { LessonStep } from "./lessons.js" */

import { Game } from "../play/game.js";
import { Match } from "../play/match.js";
import { Why } from "../play/why.js";
import { h, paragraph } from "../ui/dom.js";
import { Job } from "../ui/job.js";
import { markingQuestion } from "./marking.js";
import { practice } from "./practice.js";
import { Quiz } from "./questions.js";

/**
 * @param {Scope} scope
 * @param {LessonStep} step
 * @param {() => void} onDone
 */
export function activity(scope, step, onDone) {
  if (step.kind === "practice") return practice(scope, step.family);
  const job = new Job(scope);
  const element = h("div", { class: "stack" }, job.element);
  const why = step.why ? new Why(scope, true) : null;
  const reveal = () => {
    element.append(
      h("div", { class: "reveal stack" }, ...(step.reveal ?? []).map(paragraph)),
      why?.element ?? "",
    );
    onDone();
  };
  if (step.kind === "play") {
    const match = new Match({
      position: step.position,
      opponent: "perfect",
      first: step.first ?? "you",
      side: "left",
    });
    const game = new Game({
      scope,
      match,
      marks: false,
      onView(view) {
        why?.follow(view);
        if (view.over) onDone();
      },
    });
    element.append(game.element, why?.element ?? "");
    return element;
  }
  void job.run("Setting the question", async (ask) => {
    if ("family" in step) {
      return element.append(
        markingQuestion(await ask({ ask: "table", family: step.family, show: "outcome" }), reveal),
      );
    }
    const view = await ask({ ask: "view", position: step.position, turn: "left" });
    const quiz = new Quiz(scope, view);
    element.append(quiz.element);
    why?.follow(view);
    const { kind } = step;
    void (kind === "outcome" || kind === "moves" ? quiz[kind]() : quiz.value(kind)).then(reveal);
  });
  return element;
}
