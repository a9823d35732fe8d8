// Takes things out of the page: a link, or a file.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

export function copyLinkButton() {
  const words = h("span", { "aria-live": "polite" }, "Copy link");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      words.textContent = "Copied";
    } catch {
      words.textContent = "Copy it from the address bar";
    }
    setTimeout(() => words.replaceChildren("Copy link"), 3000);
  };
  return button([icon("link"), words], copy, "quiet");
}

/**
 * @param {string} format
 * @param {() => void} onClick
 */
export function downloadButton(format, onClick) {
  const verb = h("span", { class: "unseen" }, "Download ");
  return button([icon("download"), verb, format.toUpperCase()], onClick, "quiet");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
