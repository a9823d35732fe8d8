// How an error is shown.

import { GrundyError } from "../engine.js";
import { capital, h, withCode } from "./dom.js";

/** @param {unknown} error */
export function problem(error) {
  const message = error instanceof Error ? error.message : String(error);
  const { hint, place } = error instanceof GrundyError ? error : { hint: null, place: null };
  const text = place && { rules: "rules", files: "graph" }[/** @type {string} */ (place.source)];
  const sentence = text ? `Line ${place.line} of the ${text}: ${message}.` : `${capital(message)}.`;
  return h(
    "div",
    { class: "problem" },
    h("p", {}, ...withCode(sentence)),
    hint && h("p", { class: "hint" }, ...withCode(capital(hint))),
  );
}
