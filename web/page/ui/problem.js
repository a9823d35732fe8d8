// How an error is shown.

import { GrundyError } from "../engine.js";
import { capital, h, withCode } from "./dom.js";

/** @param {unknown} error */
export function problem(error) {
  const message = error instanceof Error ? error.message : String(error);
  const { hint, place } = error instanceof GrundyError ? error : { hint: null, place: null };
  const text = place && { rules: "rules", files: "graph" }[/** @type {string} */ (place.source)];
  const sentence = text ? `Line ${place.line} of the ${text}: ${message}.` : `${capital(message)}.`;
  const advice = hint && forPage(hint);
  return h(
    "div",
    { class: "problem" },
    h("p", {}, ...withCode(sentence)),
    advice && h("p", { class: "hint" }, ...withCode(capital(advice))),
  );
}

/**
 * The engine's advice, with the page's controls in place of commands and flags. Advice about a flag
 * that has no control is left out.
 *
 * @param {string} hint
 */
function forPage(hint) {
  const words = hint
    .replace(/pass (?=`--)/g, "choose ")
    .replace(/`--first-line (\w+)`/g, (_, word) => `“First line: ${capital(word)}”`)
    .replace(/`--graph-format (\w+)`/g, (_, word) => `“Format: ${capital(word)}”`)
    .replace("`grundy games` lists the games", "the Games screen lists them all")
    .replace(/`table`( or `check`)?/, "the Rules screen")
    .replace(/^`(grundy|solve)\b/, "on the command line, $&");
  return /`--[a-z]/.test(words) ? null : words;
}
