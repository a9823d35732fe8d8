// The engine's explanation of a position.

/** @import { Cell, Grid, Step } from "../api.js" */

import { capital, h, scroller, withCode } from "../ui/dom.js";

/** @param {Step[]} steps */
export function explanation(steps) {
  return h("div", { class: "explanation" }, ...steps.flatMap(step));
}

/** @param {Step} step */
function step({ text, table, items }) {
  return [
    text && h("p", {}, ...withCode(text)),
    table && scroller("Table", grid(table)),
    items.length > 0 &&
      h("ul", {}, ...items.map((item) => h("li", {}, ...withCode(capital(item))))),
  ];
}

/** @param {Grid} grid */
function grid({ header, rows, total }) {
  /** @param {Cell[]} cells */
  const row = (cells) =>
    h("tr", {}, ...cells.map((entry, index) => cell(entry, index === 0 ? "row" : null)));
  return h(
    "table",
    { class: "working" },
    h("thead", {}, h("tr", {}, ...header.map((entry) => cell(entry, "col")))),
    h("tbody", {}, ...rows.map(row)),
    total && h("tfoot", {}, row(total)),
  );
}

/**
 * @param {Cell} cell
 * @param {"row" | "col" | null} scope
 */
function cell({ text, highlight }, scope) {
  const content = highlight
    ? h("mark", {}, text, h("span", { class: "unseen" }, " (marked)"))
    : text;
  return scope && text
    ? h("th", { scope }, content)
    : h("td", { class: text === "0" ? "zero" : null }, content);
}
