// The screen where a graph is pasted or dropped, labelled, and played on.

/** @import { Graph, Vertex } from "../api.js" */
/** @import { Link } from "../link.js" */
/** @import { Visit } from "../main.js" */
/** @import { Asker } from "../ui/job.js" */

import { start } from "../data.js";
import { contextOf, GRAPH_FILE, shared, writeLink } from "../link.js";
import { OUTCOME_WORDS } from "../play/why.js";
import { graphBatch } from "../tables/graphs.js";
import { legend } from "../tables/results.js";
import { button, menu } from "../ui/controls.js";
import { capital, fill, h, scroller, withCode } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import { icon } from "../ui/icons.js";
import { Job, pause, TYPING_MS } from "../ui/job.js";
import { rove } from "../ui/roving.js";
import { copyLinkButton, download, downloadButton } from "../ui/share.js";

/** Escaping can triple a graph, and some browsers refuse a URL of over a million characters. */
const LONGEST_GRAPH = 300_000;
const TOO_LONG =
  "this graph is too large for a link, which holds 300,000 characters; `grundy graph FILE` reads any size";
const MOST_LISTED = 500;
const TOKEN_RULE = "One token starts there, and the players take turns to move it along an arrow.";

/** @type {[Link["graph_format"], string][]} */
const FORMATS = [
  ["", "Detect"],
  ["edges", "Edges"],
  ["arrows", "Arrows"],
  ["adjacency", "Adjacency list"],
  ["csv", "CSV"],
  ["dot", "DOT"],
  ["json", "JSON"],
  ["gml", "GML"],
  ["graphml", "GraphML"],
  ["dimacs", "DIMACS"],
  ["graph6", "graph6"],
  ["sparse6", "sparse6"],
  ["digraph6", "digraph6"],
];

/** @type {[Link["first_line"], string][]} */
const FIRST_LINES = [
  ["", "Detect"],
  ["counts", "Counts"],
  ["header", "Header"],
  ["arc", "Arc"],
];

/** @param {Visit} visit */
export function graphScreen(visit) {
  const { link, signal, update } = visit;
  const scope = { context: contextOf(link), signal };
  const job = new Job(scope);
  const results = h("div", { class: "stack results" });

  /** @param {(signal: AbortSignal, ask: Asker) => Promise<void>} [prepare] */
  const refresh = (prepare) => {
    results.inert = true;
    void job.run(
      "Labelling the graph",
      async (ask, stop) => {
        await prepare?.(stop, ask);
        if (editor.text.length > LONGEST_GRAPH) throw new Error(TOO_LONG);
        update({ graph: editor.text });
        scope.context = { ...contextOf(link), rules: "" };
        const graph = editor.text.trim() ? await ask({ ask: "graph", file: GRAPH_FILE }) : null;
        editor.accept();
        fill(
          results,
          ...(graph ? labelled(graph, visit, stop) : [h("p", { class: "hint" }, "No graph yet.")]),
        );
        results.inert = false;
      },
      (error) => editor.reject(error),
    );
  };
  /** @param {File | undefined} file */
  const open = (file) =>
    file &&
    refresh(async (_, ask) => {
      // A character takes at most three bytes, and so does a byte-order mark.
      if (file.size > 3 * (LONGEST_GRAPH + 1)) throw new Error(TOO_LONG);
      const bytes = [...new Uint8Array(await file.arrayBuffer())];
      // The graph that this one replaces would only lengthen the request.
      editor.text = (await ask({ ask: "decode", bytes, files: {}, rules: "" })).text;
    });
  /** @param {Partial<Link>} fields */
  const reread = (fields) => {
    update(fields);
    refresh();
  };

  const editor = new Editor({
    label: "Graph",
    source: "files",
    text: link.graph || start.graph,
    onInput: () => refresh((stop) => pause(TYPING_MS, stop)),
  });
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    // Otherwise the same file, once edited, could not be opened again.
    chooser.value = "";
  });
  const settings = h(
    "div",
    { class: "settings" },
    menu("Format", FORMATS, link.graph_format, (graph_format) => reread({ graph_format })),
    menu("First line", FIRST_LINES, link.first_line, (first_line) => reread({ first_line })),
    button("Open a file", () => chooser.click()),
    chooser,
  );
  const lead =
    "Paste a graph or drop a file: arrows such as a -> b, edges such as a -- b, CSV, DOT, JSON, GML, GraphML, DIMACS or graph6.";
  const screen = h(
    "div",
    { class: "stack loose" },
    h("div", {}, h("h1", {}, "Play on a graph"), h("p", { class: "lead" }, lead)),
    h(
      "div",
      { class: "columns wide-right" },
      h("div", { class: "stack" }, editor.element, settings),
      h("section", { class: "card stack", "aria-label": "Labels" }, job.element, results),
    ),
  );
  acceptDrops(editor.element, open, signal);
  refresh();
  return screen;
}

/**
 * Takes a file that is dropped anywhere on the page.
 *
 * @param {HTMLElement} target
 * @param {(file: File | undefined) => void} open
 * @param {AbortSignal} signal
 */
function acceptDrops(target, open, signal) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    /** @param {DragEvent} event */
    const listener = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    };
    addEventListener(type, listener, { signal });
  }
}

/**
 * @param {Graph} graph
 * @param {Visit} visit
 * @param {AbortSignal} signal Ends when the graph is replaced.
 */
function labelled({ positions, vertices, svg, csv, warning, batch }, { link, go }, signal) {
  const note = warning && h("p", { class: "note" }, ...withCode(capital(warning)));
  if (batch) {
    /** @param {string} position */
    const linkTo = (position) => writeLink({ play: link.play, position });
    return [note, ...graphBatch(batch, { context: { play: link.play }, signal }, linkTo)];
  }
  const starts = positions.map(({ title, position }) =>
    h(
      "a",
      { class: "button", href: writeLink({ ...shared(link), position }) },
      icon("play"),
      title,
    ),
  );
  const files = Object.entries({ csv, svg }).map(
    ([format, text]) =>
      text !== null && downloadButton(format, () => download(`graph.${format}`, text)),
  );
  return [
    note,
    h("h2", {}, "Play on it"),
    h("div", { class: "chips" }, ...starts),
    vertices && h("h2", {}, "Who wins from each vertex"),
    vertices && h("p", { class: "hint" }, TOKEN_RULE),
    svg && picture(svg),
    vertices && vertexTable(vertices, (position) => go({ ...shared(link), position })),
    vertices &&
      vertices.length > MOST_LISTED &&
      h("p", { class: "hint" }, `The first ${MOST_LISTED} are listed. The CSV has them all.`),
    vertices && legend(vertices),
    h("div", { class: "sharing" }, copyLinkButton(), ...files),
  ];
}

/**
 * As an image, the drawing can hold nothing that runs.
 *
 * @param {string} svg
 */
function picture(svg) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = h("img", {
    src,
    class: "diagram",
    alt: "The graph, with the labels of the table below",
  });
  image.addEventListener("load", () => URL.revokeObjectURL(src));
  return image;
}

/**
 * @param {Vertex[]} vertices
 * @param {(position: string) => void} onPlay
 */
function vertexTable(vertices, onPlay) {
  const lines = vertices
    .slice(0, MOST_LISTED)
    .map(({ name, position, outcome, value, remoteness }, index) => {
      const play =
        position &&
        button(
          [h("span", { class: "unseen" }, "Play from "), name],
          () => onPlay(position),
          "chip",
        );
      if (play) play.tabIndex = index === 0 ? 0 : -1;
      const sign = h(
        "span",
        { class: `outcome small ${outcome}`, title: OUTCOME_WORDS[outcome] },
        outcome,
      );
      const labels = [sign, value ?? "–", String(remoteness ?? "–")].map((label) =>
        h("td", {}, label),
      );
      return h("tr", {}, h("th", { scope: "row" }, play || name), ...labels);
    });
  const head = ["Vertex", "Outcome", "Value", "Moves left"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const table = h(
    "table",
    { class: "working" },
    h("thead", {}, h("tr", {}, ...head)),
    h("tbody", {}, ...lines),
  );
  rove(table, "button");
  return scroller("Vertices", table);
}
