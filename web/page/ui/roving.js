// Makes many controls one tab stop, with the arrow keys moving among them as they lie on screen.

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {HTMLElement | SVGElement} Control */

/**
 * @param {HTMLElement} container
 * @param {string} selector The controls, which have `tabindex="-1"` but for one.
 */
export function rove(container, selector) {
  const all = () => /** @type {Control[]} */ ([...container.querySelectorAll(selector)]);
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element && target.matches(selector))) return;
    container.querySelector(`${selector}[tabindex="0"]`)?.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
  });
  container.addEventListener("keydown", (event) => {
    const controls = all();
    const index = controls.indexOf(/** @type {Control} */ (event.target));
    if (index < 0 || event.altKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    // Left and right go in order, so that every control can be reached whatever the layout.
    const next = arrow?.[1]
      ? nextRow(controls, index, arrow[1])
      : controls[
          arrow ? index + arrow[0] : ({ Home: 0, End: controls.length - 1 }[event.key] ?? -1)
        ];
    if (arrow || next) event.preventDefault();
    next?.focus();
  });
}

/**
 * The nearest control above (-1) or below (1).
 *
 * @param {Control[]} controls
 * @param {number} index
 * @param {number} direction
 */
function nextRow(controls, index, direction) {
  const centres = controls.map((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return { control, x: x + width / 2, y: y + height / 2 };
  });
  const from = centres[index];
  if (!from) return undefined;
  const beyond = centres.filter(({ y }) => (y - from.y) * direction > 4);
  return least(beyond, ({ x, y }) => Math.abs(x - from.x) + 8 * Math.abs(y - from.y))?.control;
}

/**
 * The first item with the least measure.
 *
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
export function least(items, measure) {
  const measures = items.map(measure);
  return items[measures.indexOf(measures.reduce((a, b) => Math.min(a, b), Infinity))];
}
