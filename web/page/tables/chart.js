// A family as a picture: a plot for one variable, and a heat map for two. A shade is one path, so
// that twenty thousand positions cost little.

/** @import { Point, Row } from "../api.js" */
/** @import { Looks } from "./rows.js" */

import { h, s } from "../ui/dom.js";
import { least } from "../ui/roving.js";
import { axis, numberOf } from "./rows.js";

const WIDTH = 560;
const LEFT = 44;
const FOOT = 26;
const PAD = 12;

/**
 * @typedef {object} Layout
 * @property {number} height
 * @property {{ row: Row, at: Point }[]} points
 * @property {(row: Row, at: Point) => string} mark Path data.
 * @property {[string, number][]} xs The ticks, each with its place.
 * @property {[string, number][]} ys
 */

/**
 * @param {Row[]} rows
 * @param {string} variable
 * @param {Looks} looks
 * @param {(row: Row) => void} onPick
 */
export function plot(rows, variable, looks, onPick) {
  const columns = axis(rows, variable);
  const top = rows.reduce((most, row) => Math.max(most, Number(numberOf(row))), 1);
  const [height, r] = [190, Math.max(1.1, Math.min(4.5, 330 / rows.length))];
  /** @param {number} index */
  const x = (index) => LEFT + ((WIDTH - LEFT - PAD) * (index + 0.5)) / columns.size;
  /** @param {number} value */
  const y = (value) => height - FOOT - 6 - ((height - FOOT - 6 - PAD) * value) / top;
  /** @type {Layout} */
  const layout = {
    height,
    points: rows.map((row) => ({
      row,
      at: [x(columns.get(String(row.at[variable])) ?? 0), y(Number(numberOf(row)))],
    })),
    mark: ({ outcome }, [cx, cy]) =>
      outcome === "P" ? square([cx, cy], 2 * r) : `M${cx - r},${cy}a${r},${r} 0 1 1 0,.01z`,
    xs: ticks([...columns.keys()], x),
    ys: [...new Set([0, Math.round(top / 2), top])].map((value) => [
      value > 99999 ? value.toPrecision(1) : `${value}`,
      y(value),
    ]),
  };
  return chart(`Plot against ${variable}`, "plot", layout, looks, onPick);
}

/**
 * @param {Row[]} rows
 * @param {string} down
 * @param {string} across
 * @param {Looks} looks
 * @param {(row: Row) => void} onPick
 */
export function heatMap(rows, down, across, looks, onPick) {
  const [lines, columns] = [axis(rows, down), axis(rows, across)];
  const side = (WIDTH - LEFT - PAD) / Math.max(lines.size, columns.size);
  /** @param {number} index */
  const x = (index) => LEFT + side * (index + 0.5);
  /** @param {number} index */
  const y = (index) => PAD + side * (index + 0.5);
  /** @type {Layout} */
  const layout = {
    height: PAD + side * lines.size + FOOT,
    points: rows.map((row) => ({
      row,
      at: [x(columns.get(String(row.at[across])) ?? 0), y(lines.get(String(row.at[down])) ?? 0)],
    })),
    mark: (_, at) => square(at, side),
    xs: ticks([...columns.keys()], x),
    ys: ticks([...lines.keys()], y),
  };
  return chart(`Heat map, with ${down} down and ${across} across`, "heat", layout, looks, onPick);
}

/** @type {(centre: Point, side: number) => string} */
const square = ([x, y], side) => `M${x - side / 2},${y - side / 2}h${side}v${side}h${-side}z`;

/**
 * A few evenly spaced labels.
 *
 * @param {string[]} labels
 * @param {(index: number) => number} place
 * @returns {[string, number][]}
 */
function ticks(labels, place) {
  const most = (labels.at(-1)?.length ?? 0) > 7 ? 2 : 7;
  const steps = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((size) => labels.length / size <= most) ?? labels.length;
  return labels.flatMap((label, index) => (index % step ? [] : [[label, place(index)]]));
}

/**
 * @param {string} title
 * @param {string} kind
 * @param {Layout} layout
 * @param {Looks} looks
 * @param {(row: Row) => void} onPick
 */
function chart(title, kind, { height, points, mark, xs, ys }, looks, onPick) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  for (const { row, at } of points) {
    const shade = looks.shade(row);
    paths.set(shade, (paths.get(shade) ?? "") + mark(row, at));
  }
  const cursor = s("circle", { class: "cursor", r: 8, cx: -20 });
  const svg = s(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${height}`,
      tabindex: 0,
      role: "application",
      "aria-label": `${title}. The arrow keys read a position, and Enter plays it.`,
    },
    ...xs.map(([label, x]) => s("text", { x, y: height - 8, "text-anchor": "middle" }, label)),
    ...ys.map(([label, y]) => s("text", { x: LEFT - 8, y: y + 4, "text-anchor": "end" }, label)),
    ...(kind === "plot" ? ys : []).map(([, y]) =>
      s("path", { class: "rule", d: `M${LEFT},${y}H${WIDTH - PAD}` }),
    ),
    ...[...paths].map(([shade, d]) => s("path", { class: shade, d })),
    cursor,
  );
  const readout = h("figcaption", { "aria-live": "polite" }, title);
  let current = points[0];
  /** @param {typeof current} point */
  const visit = (point) => {
    if (!point) return;
    current = point;
    cursor.setAttribute("cx", String(point.at[0]));
    cursor.setAttribute("cy", String(point.at[1]));
    readout.textContent = looks.words(point.row);
  };
  /** @param {MouseEvent} event */
  const under = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return least(points, ({ at }) => Math.hypot(at[0] - x, at[1] - y));
  };
  svg.addEventListener(
    "pointermove",
    (event) => event.pointerType === "touch" || visit(under(event)),
  );
  svg.addEventListener("click", (event) => {
    // A finger reads a position with its first tap, and plays it with the second.
    const point = under(event);
    if (point && point === current) onPick(point.row);
    else visit(point);
  });
  svg.addEventListener("keydown", (event) => {
    if (!current) return;
    const [index, [x, y]] = [points.indexOf(current), current.at];
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      Enter: () => current && onPick(current.row),
      ArrowLeft: () => visit(points[index - 1]),
      ArrowRight: () => visit(points[index + 1]),
      ArrowUp: () => visit(points.findLast(({ at }) => at[0] === x && at[1] < y)),
      ArrowDown: () => visit(points.find(({ at }) => at[0] === x && at[1] > y)),
    };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  });
  return h("figure", { class: `chart ${kind}` }, svg, readout);
}
