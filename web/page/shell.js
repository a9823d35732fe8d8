// What surrounds every screen: the tabs and the switch between normal and misère play.

/** @import { Play } from "./api.js" */
/** @import { Link } from "./link.js" */

import { start } from "./data.js";
import { shared, writeLink } from "./link.js";
import { button, segmented } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";

const TABS = /** @type {const} */ ([
  ["play", "Play"],
  ["games", "Games"],
  ["learn", "Learn"],
  ["rules", "Rules"],
  ["graph", "Graphs"],
]);

export class Shell {
  #main = h("main", { tabindex: -1 });
  #tabs = TABS.map(([view, name]) => ({ view, tab: h("a", {}, icon(view), name) }));
  /** Where each screen was left. @type {Map<Link["view"], Link>} */
  #left = new Map();
  #convention;

  /** @param {(play: Play) => void} onPlay */
  constructor(onPlay) {
    /** @type {[Play, string, string][]} */
    const conventions = [
      ["normal", "Normal", "last move wins"],
      ["misere", "Misère", "last move loses"],
    ];
    this.#convention = segmented("Convention", conventions, "normal", onPlay);
    this.#convention.element.classList.add("convention");
    const logo = h("img", { src: "icon.svg", alt: "", width: 30, height: 30 });
    const header = h(
      "header",
      {},
      button("Skip to the content", () => this.#main.focus(), "skip"),
      h("a", { class: "brand", href: writeLink({}) }, logo, "grundy"),
      h("nav", { "aria-label": "Screens" }, ...this.#tabs.map(({ tab }) => tab)),
      this.#convention.element,
    );
    document.body.replaceChildren(header, this.#main);
  }

  /** @param {Link} link */
  follow(link) {
    this.#left.set(link.view, link);
    // The reader's own rules and graph go along to other screens, and the samples do not.
    const { play, rules, ...graph } = shared(link);
    const carried = {
      play,
      ...(rules && rules !== start.rules && { rules }),
      ...(link.graph && link.graph !== start.graph && graph),
    };
    for (const { view, tab } of this.#tabs) {
      const left = view === "learn" ? {} : this.#left.get(view);
      tab.href = writeLink({ ...left, ...carried, view });
      tab.ariaCurrent = view === link.view ? "page" : null;
    }
    this.#convention.set(link.play);
    this.#convention.element.disabled = false;
  }

  /** @param {Play} play */
  fixPlay(play) {
    this.#convention.set(play);
    this.#convention.element.disabled = true;
  }

  /** @param {HTMLElement} screen */
  show(screen) {
    this.#main.replaceChildren(screen);
    document.title = `${screen.querySelector("h1")?.textContent} · grundy`;
  }

  /** Starts a reader at the top of a new screen, as loading a page would. */
  focusScreen() {
    const heading = this.#main.querySelector("h1");
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}
