// The questions that a lesson asks about one position. The engine checks every answer.

/** @import { Outcome, View } from "../api.js" */
/** @import { Badge } from "../board/panel.js" */
/** @import { Scope } from "../ui/job.js" */

import { Board } from "../board/board.js";
import { OUTCOME_WORDS } from "../play/why.js";
import { button, prompt } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Job } from "../ui/job.js";
import { Feedback } from "./feedback.js";

/** Where the players differ, the learner is Left. */
const TURN = "left";

/** A position on show, with room under it for questions. Each resolves to whether it was answered right at once. */
export class Quiz {
  /** @type {(move: string) => void} */
  #onPick = () => {};
  #board = new Board({ onPick: (move) => this.#onPick(move), playing: false });
  #questions = h("div", { class: "stack" });
  #view;
  #job;

  /**
   * @param {Scope} scope
   * @param {View} view
   */
  constructor(scope, view) {
    this.#view = view;
    this.#job = new Job(scope);
    this.#showBoard(false);
    const name = h("p", { class: "subject" }, h("code", {}, view.position));
    this.element = h(
      "section",
      { class: "card quiz", "aria-label": "Question" },
      name,
      this.#board.element,
      this.#questions,
      this.#job.element,
    );
  }

  /** @param {boolean} enabled */
  #showBoard(enabled) {
    this.#board.show(this.#view, enabled);
    this.#board.element.classList.toggle("still", !enabled);
  }

  /** @param {HTMLElement} controls */
  #pose(controls) {
    const feedback = new Feedback();
    this.#questions.append(controls, feedback.element);
    return feedback;
  }

  /** @returns {Promise<boolean>} */
  outcome() {
    const { position, partizan } = this.#view;
    return new Promise((resolve) => {
      /** @param {Outcome} outcome */
      const answer = (outcome) =>
        this.#job.run("Checking", async (ask) => {
          const grade = await ask({ ask: "grade", position, turn: TURN, outcome });
          feedback.say(grade.correct, `It is ${grade.outcome}. ${OUTCOME_WORDS[grade.outcome]}.`);
          feedback.replace(controls);
          resolve(grade.correct);
        });
      /** @type {Outcome[]} */
      const outcomes = partizan ? ["L", "R", "N", "P"] : ["N", "P"];
      const options = outcomes.map((outcome) => {
        const sign = h("span", { class: `outcome ${outcome}` }, outcome);
        return button([sign, ` ${OUTCOME_WORDS[outcome]}`], () => answer(outcome), "option");
      });
      const controls = h(
        "div",
        { class: "options", role: "group", "aria-label": "Who wins?" },
        ...options,
      );
      const feedback = this.#pose(controls);
    });
  }

  /** @returns {Promise<boolean>} */
  moves() {
    const situation = /** @type {const} */ ({ position: this.#view.position, turn: TURN });
    /** @type {Map<string, Badge>} */
    const chosen = new Map();
    const tally = h("p", { class: "hint", "aria-live": "polite" }, "None chosen yet.");
    this.#showBoard(true);
    return new Promise((resolve) => {
      let tries = 0;
      /** @param {boolean} givingUp */
      const check = (givingUp) =>
        this.#job.run("Checking", async (ask) => {
          const grade = await ask({ ask: "grade", ...situation, moves: [...chosen.keys()] });
          tries += 1;
          if (!grade.correct && !givingUp) {
            const wrong = (grade.marks ?? [])
              .filter(({ result }) => result !== "win")
              .map(({ move }) => move);
            const words =
              wrong.length > 0
                ? `${quoted(wrong)} would not win.`
                : "A winning move is still missing.";
            return feedback.say(
              false,
              words,
              button("Show me", () => check(true), "small"),
            );
          }
          const { marks } = await ask({ ask: "marks", ...situation });
          const winning = marks.filter(({ result }) => result === "win").map(({ move }) => move);
          this.#board.badge(new Map(winning.map((move) => [move, "win"])));
          this.#board.disable();
          this.#board.element.classList.add("still");
          const noun = winning.length === 1 ? "The only winning move is" : "The winning moves are";
          feedback.say(
            grade.correct,
            winning.length > 0 ? `${noun} ${quoted(winning)}.` : "No move wins.",
          );
          feedback.replace(controls);
          resolve(grade.correct && tries === 1);
        });
      this.#onPick = (move) => {
        if (!chosen.delete(move)) chosen.set(move, "chosen");
        this.#board.badge(chosen);
        fill(
          tally,
          chosen.size > 0 ? `Chosen: ${quoted([...chosen.keys()])}.` : "None chosen yet.",
        );
        feedback.clear();
      };
      const task = h(
        "strong",
        {},
        `Choose every winning move${this.#view.partizan ? " for Left" : ""}.`,
      );
      const words = h("div", {}, h("p", {}, task), tally);
      const controls = h(
        "div",
        { class: "checking" },
        words,
        button("Check", () => check(false), "primary"),
      );
      const feedback = this.#pose(controls);
    });
  }

  /**
   * @param {"nimber" | "value"} kind A nimber is typed as a plain number, or with its star.
   * @returns {Promise<boolean>}
   */
  value(kind) {
    const { position } = this.#view;
    return new Promise((resolve) => {
      let tries = 0;
      /** @param {boolean} right */
      const finish = (right) =>
        this.#job.run("Checking", async (ask) => {
          const { nimber, value } = await ask({ ask: "value", position });
          feedback.say(right, `It is ${kind === "nimber" ? nimber : value}.`);
          feedback.replace(controls);
          resolve(right && tries === 1);
        });
      const controls = prompt("Your answer", "Check", (typed) =>
        this.#job.run("Checking", async (ask) => {
          const right =
            kind === "nimber"
              ? String((await ask({ ask: "value", position })).nimber) ===
                (typed.trim() === "*" ? "1" : typed.trim().replace(/^\*/, ""))
              : (await ask({ ask: "compare", position, other: typed })).relation === "equal";
          tries += 1;
          if (right) return void finish(true);
          feedback.say(
            false,
            `It is not ${typed}.`,
            button("Show me", () => finish(false), "small"),
          );
        }),
      );
      const feedback = this.#pose(controls);
    });
  }
}

/** @param {string[]} moves */
function quoted(moves) {
  return new Intl.ListFormat("en-GB").format(moves.map((move) => `“${move}”`));
}
