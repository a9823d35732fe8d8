// After a lost game: the last chance that was missed.

/** @import { Asker } from "../ui/job.js" */
/** @import { Match } from "./match.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {Match} match
 * @param {Asker} ask
 * @param {(index: number) => void} rewind
 */
export async function review(match, ask, rewind) {
  for (const [index, { move }] of [...match.moves.entries()].reverse()) {
    if (!match.isYours(index)) continue;
    const { outcome } = await ask({ ask: "grade", ...match.situation(index), outcome: "N" });
    if (outcome === "P" || outcome === (match.setup.side === "left" ? "R" : "L")) continue;
    const result = outcome === "D" ? "drawn" : "won";
    const words = h(
      "p",
      {},
      `You could still have ${result} at move ${index + 1}, where you chose “${move}”.`,
    );
    return [words, button("Go back and try again", () => rewind(index), "small")];
  }
  return [h("p", {}, "You made no mistake: at each of your turns, every move lost to best play.")];
}
