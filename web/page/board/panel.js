// One part of a position, with a control for each place where a move is made.

/** @import { Mark, Panel, Scene, ViewMove } from "../api.js" */
/** @import { Choice } from "./spots.js" */

import { capital, fill, h, s } from "../ui/dom.js";
import { iconPath } from "../ui/icons.js";
import { drawPicture } from "./picture.js";
import { nearest, spotsOf } from "./spots.js";

/** @typedef {Mark["result"] | "chosen"} Badge */

/**
 * @typedef {object} Pointing What a panel reports.
 * @property {(choices: Choice[]) => void} hover The pointer or the focus is on these moves, or on none.
 * @property {(choices: Choice[], touch: boolean) => void} press
 */

/** @type {Record<Badge, string>} */
export const BADGE_WORDS = { win: "wins", loss: "loses", draw: "draws", chosen: "chosen" };

/** Where several moves share a spot, it shows the first of these that any of them has. */
const BEST_FIRST = /** @type {const} */ (["chosen", "win", "draw", "loss"]);

export class PicturePanel {
  #picture;
  #spots;

  /**
   * @param {Panel} panel
   * @param {Scene} scene
   * @param {Scene} frame
   * @param {ViewMove[]} moves
   * @param {Pointing} pointing
   */
  constructor(panel, scene, frame, moves, pointing) {
    this.#picture = drawPicture(scene, frame);
    const { element: svg, layer, locate } = this.#picture;
    this.#spots = spotsOf(scene, moves).map((spot) => {
      const badge = s("g", {
        transform: spot.outline.length + +spot.between > 1 ? null : "translate(.24 -.24)",
      });
      const ring = s("circle", { class: "ring", r: spot.between ? 0.3 : 0.47 });
      const place = {
        transform: `translate(${spot.at})`,
        class: spot.between ? "spot between" : "spot",
        role: "button",
        tabindex: -1,
      };
      const control = s("g", place, ring, badge);
      control.addEventListener(
        "focus",
        () => control.matches(":focus-visible") && pointing.hover(spot.choices),
      );
      control.addEventListener("blur", () => pointing.hover([]));
      control.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        pointing.press(spot.choices, false);
      });
      return { ...spot, control, badge };
    });
    layer.append(...this.#spots.map(({ control }) => control));
    this.#signpost(scene);
    svg.role = "group";
    svg.ariaLabel = [panel.name, panel.position, scene.words].filter(Boolean).join(", ");

    // A click does not say in every browser that a finger made it.
    let touch = false;
    svg.addEventListener("pointerdown", (event) => {
      touch = event.pointerType === "touch";
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const spot = nearest(this.#spots, locate(event));
      svg.classList.toggle("pointing", !!spot);
      pointing.hover(spot?.choices ?? []);
    });
    svg.addEventListener("pointerleave", () => pointing.hover([]));
    svg.addEventListener("click", (event) => {
      // A screen reader's click names its control, and has no place.
      const named = this.#spots.find(({ control }) => event.composedPath().includes(control));
      const spot = event.detail === 0 ? named : nearest(this.#spots, locate(event));
      pointing.press(spot?.choices ?? [], touch && event.detail > 0);
    });
    this.size = { columns: this.#picture.columns, rows: this.#picture.rows };
    this.element = h("div", { class: "panel" }, panelName(panel), svg);
    this.badge(new Map());
  }

  /**
   * Points out where moves are made, unless that is every shape of its kind.
   *
   * @param {Scene} scene
   */
  #signpost(scene) {
    const spots = this.#spots.filter(({ between }) => !between);
    const open = new Set(spots.flatMap(({ choices }) => choices.map(({ placed }) => placed.shape)));
    const closed = new Set(
      scene.shapes.filter((_, index) => !open.has(index)).map(({ figure }) => figure),
    );
    for (const [index, { figure }] of scene.shapes.entries()) {
      if (open.has(index) && closed.has(figure)) this.#picture.shapes[index]?.classList.add("open");
    }
  }

  /** Every way to make a move here. */
  get choices() {
    return this.#spots.flatMap(({ choices }) => choices);
  }

  /** @param {Map<string, Badge>} badges By move. */
  badge(badges) {
    for (const { choices, control, badge } of this.#spots) {
      const labels = choices.map(({ move }) => move.move);
      const best = BEST_FIRST.find((kind) => labels.some((label) => badges.get(label) === kind));
      const icon = best && s("g", { transform: "scale(.0125) translate(-12 -12)" }, iconPath(best));
      fill(badge, best && s("g", { class: `badge ${best}` }, s("circle", { r: 0.18 }), icon));
      control.ariaLabel = labels.map((label) => described(label, badges.get(label))).join(", or ");
    }
  }

  /**
   * Shows what a move would do, is doing, or with no choice, nothing.
   *
   * @param {Choice | undefined} choice
   * @param {"preview" | "leaving"} stage
   */
  show(choice, stage) {
    const removed = new Set(choice?.placed.removes);
    for (const [index, shape] of this.#picture.shapes.entries()) {
      shape?.classList.toggle("removed", removed.has(index));
      shape?.classList.toggle("aimed", index === choice?.placed.shape && !removed.has(index));
    }
    this.element.classList.toggle("leaving", !!choice && stage === "leaving");
  }
}

/** @param {Panel} panel */
export function panelName({ name }) {
  return name && h("span", { class: "name", "aria-hidden": "true" }, capital(name));
}

/**
 * @param {string} label
 * @param {Badge | undefined} badge
 */
function described(label, badge) {
  return badge ? `${label} (${BADGE_WORDS[badge]})` : label;
}
