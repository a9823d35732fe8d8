// Says whose turn it is, or who has won.

/** @import { Play, View } from "../api.js" */
/** @import { Match } from "./match.js" */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The number of a move that the winner would make; `null` after a draw.
 *
 * @param {Match} match
 * @param {View} view
 */
export function winnerOf(match, view) {
  return view.over === "draw" ? null : match.moves.length + (view.over === "win" ? 0 : 1);
}

/**
 * @param {View} view
 * @param {Play} play
 */
function ruleOf(view, play) {
  if (!view.endings) return `Whoever moves last ${play === "normal" ? "wins" : "loses"}.`;
  return play === "normal" ? "The game has its own endings." : "Won and lost are exchanged.";
}

/**
 * @param {Match} match
 * @param {View} view
 * @param {Play} play
 */
export function status(match, view, play) {
  const now = match.moves.length;
  const last = match.moves.at(-1);
  /** @param {number} index */
  const name = (index) => match.nameOf(index);
  const rule = ruleOf(view, play);
  const news = last ? `${name(now - 1)} played “${last.move}”.` : rule;
  if (view.over) {
    const winner = winnerOf(match, view);
    const result = winner === null ? "draw" : match.isComputers(winner) ? "loss" : "win";
    const words =
      winner === null
        ? "It is a draw"
        : ({ You: "You win!", Computer: "The computer wins" }[name(winner)] ??
          `${name(winner)} wins!`);
    const [ended, atOnce] = view.endings
      ? [`That ends the game.${play === "normal" ? "" : ` ${rule}`}`, "The game is already over."]
      : [`No move is left. ${rule}`, "There is no move to make."];
    const why = last ? `${news} ${ended}` : atOnce;
    return lines(h("span", { class: `tick large ${result}` }, icon(result)), words, why);
  }
  const { turn } = match.situation();
  const mover =
    { You: "Your move", Computer: "The computer's move" }[name(now)] ?? `${name(now)} to move`;
  const side =
    match.partizan && match.setup.opponent !== "none"
      ? `, as ${turn === "left" ? "Left" : "Right"}`
      : "";
  const kind = `turn ${match.partizan ? turn : ""} ${match.isComputers() ? "waiting" : ""}`;
  const reached =
    last && h("span", { class: "unseen" }, ` The position is ${view.position.slice(0, 200)}.`);
  return lines(h("span", { class: kind }), mover + side, news, reached);
}

/**
 * @param {HTMLElement} sign
 * @param {string} headline
 * @param {(HTMLElement | string | undefined)[]} detail
 */
function lines(sign, headline, ...detail) {
  return [
    sign,
    h("div", {}, h("p", { class: "headline" }, headline), h("p", { class: "hint" }, ...detail)),
  ];
}
