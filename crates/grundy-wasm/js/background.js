// The engine in web workers. `background.d.ts` documents it.

import { GrundyError, settle } from "./messages.js";

export { GrundyError };

const MOST_WORKERS = 4;

/** Milliseconds in which abandoned work may still end, which saves its worker and its tables. */
const GRACE = 250;

/** @type {Worker[]} */
const idle = [];

/** @type {(() => void)[]} */
const waiting = [];

let working = 0;

/** @type {typeof import("./background.d.ts").ask} */
export function ask(request, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const text = JSON.stringify(request);
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    waiting.push(() => {
      run(text, signal, onProgress)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
    startWaiting();
  });
}

function startWaiting() {
  while (working < MOST_WORKERS && waiting.length > 0) waiting.shift()?.();
}

/**
 * @param {string} text
 * @param {AbortSignal | undefined} signal
 * @param {import("./index.d.ts").Watch["onProgress"]} onProgress
 * @returns {Promise<any>}
 */
async function run(text, signal, onProgress) {
  signal?.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const listening = new AbortController();
  working += 1;
  const last = await new Promise((resolve) => {
    const options = { signal: listening.signal };
    /** @param {MessageEvent<string>} event */
    const hear = ({ data }) => {
      const message = JSON.parse(data);
      if (!("progress" in message)) resolve(message);
      else if (!signal?.aborted) onProgress?.(message.progress);
    };
    worker.addEventListener("message", hear, options);
    worker.addEventListener("error", () => resolve(null), options);
    signal?.addEventListener("abort", () => setTimeout(resolve, GRACE, null), options);
    worker.postMessage(text);
  });
  listening.abort();
  if (last) idle.push(worker);
  else worker.terminate();
  working -= 1;
  startWaiting();
  if (last) return settle(last);
  throw new GrundyError({
    kind: "interrupted",
    message: "the engine could not be loaded",
    hint: "it needs WebAssembly, and a page that is served over HTTP",
    place: null,
  });
}
