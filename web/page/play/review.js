// After a lost or drawn game: the last chance that was missed.

/** @import { Asker } from "../ui/job.js" */
/** @import { Match } from "./match.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {Match} match
 * @param {"loss" | "draw"} got
 * @param {Asker} ask
 * @param {(index: number) => void} rewind
 */
export async function review(match, got, ask, rewind) {
  for (const [index, { move }] of [...match.moves.entries()].reverse()) {
    if (!match.isYours(index)) continue;
    const { result } = await ask({ ask: "grade", ...match.situation(index), outcome: "N" });
    if (result === "loss" || result === got) continue;
    const better = result === "draw" ? "drawn" : "won";
    const words = h(
      "p",
      {},
      `You could still have ${better} at move ${index + 1}, where you chose “${move}”.`,
    );
    return [words, button("Go back and try again", () => rewind(index), "small")];
  }
  const why = got === "loss" ? "every move lost to best play" : "no move won against best play";
  const lead = got === "loss" ? "You made no mistake" : "You missed no win";
  return [h("p", {}, `${lead}: at each of your turns, ${why}.`)];
}
