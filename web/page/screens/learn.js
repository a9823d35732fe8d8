// The list of lessons, and one step of a lesson.

/** @import { Visit } from "../main.js" */

import { lessonNames, loadLesson } from "../learn/lessons.js";
import { activity } from "../learn/step.js";
import { writeLink } from "../link.js";
import { h, paragraph } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {Visit} visit */
export async function learnScreen(visit) {
  const names = await lessonNames();
  if (!visit.link.lesson) return contents(names, visit);
  if (!names.includes(visit.link.lesson)) throw new Error("there is no such lesson");
  return lessonStep(names, visit);
}

/**
 * A link within the lessons, which keeps the reader's convention for when they leave.
 *
 * @param {Visit} visit
 */
function linkTo({ link }, lesson = "", step = 1) {
  return writeLink({ view: "learn", play: link.play, lesson, step: step > 1 ? String(step) : "" });
}

/**
 * @param {string[]} names
 * @param {Visit} visit
 */
async function contents(names, visit) {
  const items = (await Promise.all(names.map(loadLesson))).map(({ title, summary }, index) => {
    const heading = h("h2", {}, h("a", { href: linkTo(visit, names[index]) }, title));
    return h(
      "li",
      { class: "card" },
      h("div", {}, heading, h("p", { class: "hint" }, summary)),
      icon("next"),
    );
  });
  const lead =
    "A first course, a few minutes a lesson. Play first, guess next, and only then be told.";
  return h(
    "div",
    { class: "narrow stack loose" },
    h("div", {}, h("h1", {}, "Learn to win"), h("p", { class: "lead" }, lead)),
    h("ol", { class: "lessons" }, ...items),
  );
}

/**
 * @param {string[]} names
 * @param {Visit} visit
 */
async function lessonStep(names, visit) {
  const { lesson: name } = visit.link;
  const { title, steps, play = "normal" } = await loadLesson(name);
  const number = Number(visit.link.step || 1);
  const step = steps[number - 1];
  if (!step) throw new Error(`this lesson has steps 1 to ${steps.length}`);
  visit.fixPlay(play);

  const dots = steps.map((other, index) => {
    const attributes = {
      href: linkTo(visit, name, index + 1),
      class: index < number ? "reached" : null,
      "aria-label": `Step ${index + 1}: ${other.title}`,
      "aria-current": index + 1 === number && "step",
    };
    return h("a", attributes, String(index + 1));
  });
  const following = names[names.indexOf(name) + 1];
  const last = number === steps.length;
  const href = last ? linkTo(visit, following) : linkTo(visit, name, number + 1);
  const words = last ? (following ? "Next lesson" : "All lessons") : "Continue";
  const onward = h("a", { class: "button", href }, words, icon("next"));
  const back = number > 1 ? linkTo(visit, name, number - 1) : linkTo(visit);
  return h(
    "div",
    { class: "narrow stack lesson" },
    h(
      "div",
      { class: "lesson-head" },
      h("p", {}, `${names.indexOf(name) + 1}. ${title}`),
      h("nav", { "aria-label": "Steps" }, ...dots),
    ),
    h("h1", {}, step.title),
    ...step.text.map(paragraph),
    activity({ context: { play }, signal: visit.signal }, step, () =>
      onward.classList.add("primary"),
    ),
    h(
      "div",
      { class: "checking" },
      h("a", { class: "button quiet", href: back }, icon("back"), "Back"),
      onward,
    ),
  );
}
