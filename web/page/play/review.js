// After a lost game: where the win was let go.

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
    const { missed } = await ask({ ask: "grade", ...match.situation(index), moves: [] });
    if (!missed?.length) continue;
    const words = h(
      "p",
      {},
      `You could still have won at move ${index + 1}, where you chose “${move}”.`,
    );
    return [words, button("Go back and try again", () => rewind(index), "small")];
  }
  return [h("p", {}, "None of your moves was a mistake: you never had a winning one.")];
}
