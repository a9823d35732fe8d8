// Where in a picture each move is made.

/** @import { PlacedMove, Point, Scene, ViewMove } from "../api.js" */

import { least } from "../ui/roving.js";
import { outline } from "./figures.js";

/** @typedef {{ move: ViewMove, placed: PlacedMove }} Choice A move, and one way to make it. */
/** @typedef {{ at: Point, outline: Point[], between: boolean, choices: Choice[] }} Spot */

/** How far from a spot, in cells, the pointer still means it. */
const REACH = 0.72;

/**
 * The spots of a scene, in reading order. A move that takes two neighbours, as a domino does, is
 * made between them, so that pointing alone tells it from the other moves on the same shape.
 *
 * @param {Scene} scene
 * @param {ViewMove[]} moves Those of this scene's panel.
 * @returns {Spot[]}
 */
export function spotsOf(scene, moves) {
  /** @param {PlacedMove | undefined} placed */
  const key = (placed) => `${placed?.player} ${placed?.move}`;
  // One move may have several places, as when it can be made at either end of a row.
  const named = new Map(moves.map((move) => [key(scene.moves[move.placed ?? -1]), move]));
  const crowded = new Set(scene.moves.map(({ shape }) => shape)).size < scene.moves.length;
  // A lettered shape that can move alone offers all its moves, so that none seems to be missing.
  const offering = new Set(
    scene.moves
      .filter(
        ({ shape, removes }) => scene.shapes[shape]?.text && removes.every((i) => i === shape),
      )
      .map(({ shape }) => shape),
  );
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  for (const placed of scene.moves) {
    const [move, shape] = [named.get(key(placed)), scene.shapes[placed.shape]];
    if (!move || !shape) continue;
    const shared = crowded && !offering.has(placed.shape);
    const pair = shared || shape.figure === "square" ? neighbours(scene, placed) : null;
    const points = pair ? [middle(pair)] : outline(shape);
    const at = middle(points);
    const spot = spots.get(`${at}`) ?? { at, outline: points, between: !!pair, choices: [] };
    if (!spot.choices.some((other) => other.move === move)) spot.choices.push({ move, placed });
    spots.set(`${at}`, spot);
  }
  return [...spots.values()].sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]);
}

/**
 * The centres of the two shapes that a move touches, if it touches just two that stand side by side.
 *
 * @param {Scene} scene
 * @param {PlacedMove} placed
 */
function neighbours(scene, { shape, removes }) {
  const [a, b, more] = [...new Set([shape, ...removes])].map((index) => scene.shapes[index]);
  if (!a || !b || more || outline(a).length + outline(b).length > 2) return null;
  return Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]) === 1 ? [a.at, b.at] : null;
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function middle(points) {
  const half = (points.length - 1) / 2;
  const [a = [0, 0], b = a] = [points[Math.floor(half)], points[Math.ceil(half)]];
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * The spot that the pointer means, if any.
 *
 * @template {Spot} S
 * @param {S[]} spots
 * @param {Point} pointer
 */
export function nearest(spots, [x, y]) {
  /** @param {Spot} spot */
  const distance = (spot) => Math.min(...spot.outline.map((p) => Math.hypot(p[0] - x, p[1] - y)));
  const spot = least(spots, distance);
  return spot && distance(spot) <= REACH ? spot : undefined;
}
