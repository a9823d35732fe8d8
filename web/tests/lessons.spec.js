/** @import { ListedMove, Play, Row, Solution } from "../page/api.js" */
/** @import { Claim, Lesson, LessonStep } from "../page/learn/lessons.js" */
/** @import { App } from "./site.js" */

import { expect } from "@playwright/test";
import { data, grundy, test } from "./site.js";

/** @param {Play | undefined} play */
const flags = (play) => (play === "misere" ? ["--misere"] : []);

/** The learner's winning moves. @param {Solution} solution @returns {ListedMove[]} */
const winning = (solution) => solution.winning_moves.filter(({ player }) => player !== "right");

/** @param {Claim} claim */
function check({ play, position, outcome, value, moves, leaves, family, losing, nimber }) {
  expect(outcome ?? value ?? moves ?? leaves ?? losing ?? nimber).toBeDefined();
  if (family) {
    for (const [flag, claimed] of Object.entries({ "--claim": losing, "--nimber": nimber })) {
      if (claimed)
        expect(grundy("check", family, flag, claimed, ...flags(play)), family).toMatchObject({
          holds: true,
        });
    }
    return;
  }
  /** @type {Solution} */
  const solution = grundy("solve", String(position), ...flags(play));
  if (outcome) expect(solution.outcome, position).toBe(outcome);
  if (value) expect(solution.value, position).toBe(value);
  if (moves)
    expect(
      winning(solution).map(({ move }) => move),
      position,
    ).toEqual(moves);
  if (leaves)
    expect(
      winning(solution).map(({ to }) => to),
      position,
    ).toEqual(leaves);
}

/**
 * Answers a step's question as the command would.
 *
 * @param {App} app
 * @param {LessonStep} step
 * @param {Play | undefined} play
 */
async function answer(app, step, play) {
  if (step.kind === "losing") {
    /** @type {Row[]} */
    const rows = grundy("table", step.family, ...flags(play)).rows;
    for (const [index, { outcome }] of rows.entries()) {
      if (outcome === "P") await app.page.locator(".cell").nth(index).click();
    }
    return app.button("Check").click();
  }
  /** @type {Solution} */
  const solution = grundy("solve", await app.page.locator(".subject").innerText(), ...flags(play));
  if (step.kind === "nimber" || step.kind === "value") {
    await app.field("Your answer").fill(String(solution[step.kind]));
    return app.button("Check").click();
  }
  if (step.kind !== "moves") await app.button(new RegExp(`^${solution.outcome} `)).click();
  if (step.kind !== "outcome" && winning(solution).length > 0) {
    for (const { move } of winning(solution)) await app.spot(move).click();
    await app.button("Check").click();
  }
}

for (const name of await data("page/lessons/index.json")) {
  /** @type {Lesson} */
  const { steps, play = "normal" } = await data(`page/lessons/${name}.json`);

  test(`the lesson ${name} is true, and can be worked through`, async ({ app, page }) => {
    await app.open({ view: "learn", lesson: name });
    for (const step of steps) {
      if (step.reveal) expect(step.claims?.length, step.title).toBeGreaterThan(0);
      for (const claim of step.claims ?? []) check({ play, ...claim });
      await expect(page.locator("h1")).toHaveText(step.title);
      if (step.kind === "play") {
        await expect(app.status).toContainText("Your move");
      } else {
        await expect(page.locator(".reveal")).toHaveCount(0);
        await answer(app, step, play);
        await expect(app.feedback).toContainText("Right.");
        await expect(
          page.locator(step.kind === "practice" ? "text=1 of 1 right" : ".reveal"),
        ).toBeVisible();
      }
      await page.getByRole("link", { name: /Continue|lesson/ }).click();
    }
  });
}

test("wrong answers are refused", async ({ app, page }) => {
  await app.open({ view: "learn", lesson: "nim-sum", step: "2" });
  await app.button(/^N /).click();
  await expect(app.feedback).toContainText("Not quite. It is P.");

  await app.open({ view: "learn", lesson: "nim-sum", step: "3" });
  await app.field("Your answer").fill("15");
  await app.button("Check").click();
  await expect(app.feedback).toContainText("Not quite. It is not 15.");

  await app.open({ view: "learn", lesson: "nim-sum", step: "4" });
  await app.spot("heap 1: take 2").click();
  await app.button("Check").click();
  await expect(app.feedback).toContainText("still missing");
  await app.spot("heap 2: take 2").click();
  await app.button("Check").click();
  await expect(app.feedback).toContainText("“heap 2: take 2” would not win");
  await app.button("Show me").click();
  await expect(app.button(/\(wins\)/)).toHaveCount(3);

  await app.open({ view: "learn", lesson: "subtraction", step: "2" });
  await page.locator(".cell").first().click();
  await app.button("Check").click();
  await expect(app.feedback).toContainText("Look again at n = 4.");
});

test("the nimber 1 may be written as the page writes it", async ({ app }) => {
  await app.open({ view: "learn", lesson: "nim-sum", step: "3" });
  await app.field("Your answer").fill("*");
  await app.button("Check").click();
  await expect(app.feedback).toContainText("Right.");
});
