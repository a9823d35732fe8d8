// Shows the screen that the link asks for.

/** @import { Play } from "./api.js" */
/** @import { Link } from "./link.js" */

import { readLink, writeLink } from "./link.js";
import { galleryScreen } from "./screens/gallery.js";
import { graphScreen } from "./screens/graph.js";
import { learnScreen } from "./screens/learn.js";
import { playScreen } from "./screens/play.js";
import { rulesScreen } from "./screens/rules.js";
import { Shell } from "./shell.js";
import { h } from "./ui/dom.js";
import { problem } from "./ui/problem.js";

/**
 * @typedef {object} Visit What a screen is given.
 * @property {Link} link Kept up to date by `update`.
 * @property {AbortSignal} signal Aborted when the screen is left.
 * @property {(fields: Partial<Link>) => void} update Changes the link, and keeps the screen.
 * @property {(link: Partial<Link>) => void} go Follows a link.
 * @property {{ text?: string }} draft Typing that is not in the link. It outlives a change of convention.
 * @property {(play: Play) => void} fixPlay Says that this screen has a convention of its own.
 */

const SCREENS = {
  play: playScreen,
  games: galleryScreen,
  learn: learnScreen,
  rules: rulesScreen,
  graph: graphScreen,
};

const shell = new Shell((play) => {
  history.replaceState(history.state, "", writeLink({ ...link, play }));
  void show();
});
let link = readLink("");
/** @type {Visit["draft"]} */
let draft = {};
let leaving = new AbortController();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  try {
    link = readLink(location.hash);
    shell.follow(link);
    const screen = await SCREENS[link.view](visit(link, signal));
    if (!signal.aborted) shell.show(screen);
  } catch (error) {
    if (signal.aborted) return;
    const home = h("a", { class: "button", href: writeLink({}) }, "Go to the start");
    const heading = h("h1", {}, "This page cannot be shown");
    shell.show(h("div", { class: "narrow stack" }, heading, problem(error), h("p", {}, home)));
  }
}

/**
 * @param {Link} link
 * @param {AbortSignal} signal
 * @returns {Visit}
 */
function visit(link, signal) {
  return {
    link,
    signal,
    draft,
    update(fields) {
      if (signal.aborted) return;
      history.replaceState(history.state, "", writeLink(Object.assign(link, fields)));
      shell.follow(link);
    },
    go(next) {
      history.pushState(null, "", writeLink(next));
      void arrive();
    },
    fixPlay(play) {
      if (!signal.aborted) shell.fixPlay(play);
    },
  };
}

async function arrive() {
  draft = {};
  await show();
  shell.focusScreen();
}

addEventListener("hashchange", arrive);
void show();
