// How the score that each player can reach changes as every move is taxed.

/** @import { Answer } from "../api.js" */

import { h, s } from "../ui/dom.js";

const [WIDTH, HEIGHT, SIDE, TOP, FOOT] = [360, 190, 60, 14, 150];

/** Near enough to draw; the labels stay exact. @param {string} fraction */
function roughly(fraction) {
  const [above, below = "1"] = fraction.split("/");
  return Number(above) / Number(below);
}

/**
 * A hot position's thermograph, with Left's good scores on the left, as in the books. A cold
 * position has none worth drawing.
 *
 * @param {Answer<"thermograph">} answer
 */
export function thermograph({ temperature, mean, left_wall, right_wall }) {
  const [leftStop = mean, rightStop = mean] = [left_wall[0]?.[1], right_wall[0]?.[1]];
  const [high, low, heat] = [roughly(leftStop), roughly(rightStop), roughly(temperature)];
  if (!(high > low && heat > 0)) return null;
  /** @param {string} score */
  const x = (score) => SIDE + ((WIDTH - 2 * SIDE) * (high - roughly(score))) / (high - low);
  /** @param {string} tax */
  const y = (tax) => FOOT - ((FOOT - TOP) * roughly(tax)) / (1.3 * heat);
  /** @param {string[][]} wall */
  const corners = (wall) =>
    [...wall, [temperature, mean]].map(([tax = "0", score = "0"]) => `${x(score)},${y(tax)}`);
  /** @type {(text: string, x: number, y: number, anchor?: string) => SVGElement} */
  const label = (text, x, y, anchor = "middle") => s("text", { x, y, "text-anchor": anchor }, text);
  const [left, right] = [corners(left_wall), corners(right_wall)];
  const words = `Moving first, Left can reach ${leftStop}, and Right ${rightStop}. Once each move is taxed by the temperature, ${temperature}, both get the mean, ${mean}.`;
  const picture = s(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Thermograph" },
    s("polygon", { points: [...left, ...right.toReversed()].join(" ") }),
    s("path", {
      class: "axis",
      d: `M20,${FOOT}H${WIDTH - 20}M${x(mean)},${y(temperature)}V${TOP}`,
    }),
    s("polyline", { class: "left", points: left.join(" ") }),
    s("polyline", { class: "right", points: right.join(" ") }),
    x(mean) < WIDTH / 2
      ? label(`temperature ${temperature}`, x(mean) + 10, y(temperature) - 6, "start")
      : label(`temperature ${temperature}`, x(mean) - 10, y(temperature) - 6, "end"),
    label(`Left: ${leftStop}`, SIDE, FOOT + 20),
    label(`Right: ${rightStop}`, WIDTH - SIDE, FOOT + 20),
  );
  return h("figure", { class: "thermograph" }, picture, h("figcaption", { class: "hint" }, words));
}
