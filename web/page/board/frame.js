// Keeps a picture still from move to move, though the engine draws each position as small as it can.

/** @import { Point, Scene, Shape } from "../api.js" */

import { least } from "../ui/roving.js";

const SHORT_ROW = 10;

/**
 * Wraps a long plain heap, so that its tokens stay large enough for a finger.
 *
 * @param {Scene} scene
 * @returns {Scene}
 */
export function fitted(scene, narrow = matchMedia("(max-width: 40rem)").matches) {
  const plain = scene.shapes.every(({ figure, text }) => figure === "token" && !text);
  if (!plain || scene.columns <= SHORT_ROW || !narrow) return scene;
  const shapes = scene.shapes.map((shape, index) => {
    /** @type {Point} */
    const at = [index % SHORT_ROW, Math.floor(index / SHORT_ROW)];
    return { ...shape, at };
  });
  return { ...scene, shapes, columns: SHORT_ROW, rows: Math.ceil(shapes.length / SHORT_ROW) };
}

/**
 * How far down `scene` goes in `frame`, an earlier picture of the same part: level with its top or
 * with its foot, whichever leaves more shapes where they were. The ground never moves.
 *
 * @param {Scene} scene
 * @param {Scene} frame
 */
export function drop(scene, frame) {
  const foot = frame.rows - scene.rows;
  if (scene.shapes.some(({ figure }) => typeof figure === "object" && "ground" in figure))
    return foot;
  /** @type {(shape: Shape, down: number) => string} */
  const key = ({ at, text }, down) => `${at[0]} ${at[1] + down} ${text}`;
  const before = new Set(frame.shapes.map((shape) => key(shape, 0)));
  /** @param {number} down */
  const moved = (down) => scene.shapes.filter((shape) => !before.has(key(shape, down))).length;
  return least([0, foot], moved) ?? 0;
}

/**
 * The earlier picture if this one fits inside it, and otherwise this one.
 *
 * @param {Scene} scene
 * @param {Scene | null | undefined} earlier
 */
export function frameFor(scene, earlier) {
  return earlier && earlier.columns >= scene.columns && earlier.rows >= scene.rows
    ? earlier
    : scene;
}

/**
 * Puts the vertices of a graph where they were in `frame`, if it has them all by name.
 *
 * @param {Scene} scene
 * @param {Scene | null | undefined} frame
 * @returns {Scene}
 */
export function steadied(scene, frame) {
  /** @param {Scene} drawn */
  const vertices = ({ shapes }) =>
    shapes.filter(({ figure }) => figure === "vertex" || figure === "token");
  if (!frame || scene.words === null || frame.words === null) return scene;
  const [now, before] = [vertices(scene), vertices(frame)];
  const places = new Map(before.map(({ text, at }) => [text, at]));
  if (now.length === 0 || places.size < before.length || !now.every(({ text }) => places.has(text)))
    return scene;
  const byPoint = new Map(now.map((vertex) => [`${vertex.at}`, vertex]));
  /** What is not on a vertex goes with the nearest. @type {(point: Point) => Point} */
  const moved = ([x, y]) => {
    const vertex =
      byPoint.get(`${[x, y]}`) ?? least(now, ({ at }) => Math.hypot(at[0] - x, at[1] - y + 0.5));
    const [from = [0, 0], to = from] = [vertex?.at, places.get(vertex?.text ?? "")];
    return [to[0] + (x - from[0]), to[1] + (y - from[1])];
  };
  const shapes = scene.shapes.map((shape) => {
    let { figure } = shape;
    if (typeof figure === "object" && "line" in figure) figure = { line: moved(figure.line) };
    if (typeof figure === "object" && "arrow" in figure) figure = { arrow: moved(figure.arrow) };
    return { ...shape, figure, at: moved(shape.at) };
  });
  return { ...scene, shapes, columns: frame.columns, rows: frame.rows };
}
