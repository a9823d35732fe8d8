// The WebAssembly module: text in, text out, and a fresh start after a crash.

import init, * as glue from "./glue.js";

/** @import { Limits } from "./index.js" */

/** WebAssembly addresses 4 GiB, some of which is lost between allocations. */
const MOST_MEMORY = 2 ** 31;

/** @type {Promise<unknown> | undefined} */
let loading;

/** How often the module has been started afresh, which ends all of its responders. */
let restarts = 0;

/** @param {Limits["wasm"]} [source] */
async function instantiate(source = new URL("./glue_bg.wasm", import.meta.url)) {
  // Node cannot fetch a file.
  const onDisk = source instanceof URL && source.protocol === "file:";
  const files = onDisk && Reflect.get(globalThis, "process")?.getBuiltinModule("node:fs");
  return init({ module_or_path: files ? files.readFileSync(source) : source });
}

/**
 * A function that answers a request, passing progress messages to `report` meanwhile.
 *
 * @param {Limits} [limits]
 * @returns {Promise<(request: string, report: (message: string) => void) => string>}
 */
export async function open({ memory = 2 ** 29, timeout = Infinity, wasm } = {}) {
  if (!(memory > 0 && memory <= MOST_MEMORY)) {
    throw new RangeError("`memory` is a number of bytes, at most 2 ** 31");
  }
  if (!(timeout > 0)) throw new RangeError("`timeout` is a number of seconds above 0");
  loading ??= instantiate(wasm).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;

  const listener = { report: (/** @type {string} */ _) => {} };
  let responder = new glue.Responder(memory, timeout, listener);
  let since = restarts;
  return (request, report) => {
    if (since !== restarts) responder = new glue.Responder(memory, timeout, listener);
    since = restarts;
    listener.report = report;
    try {
      return responder.respond(request);
    } catch (error) {
      // Nothing was unwound, so the module's memory cannot be trusted.
      Reflect.get(glue, "__wbg_reset_state")();
      restarts += 1;
      if (!(error instanceof WebAssembly.RuntimeError || isStackOverflow(error))) throw error;
      const message = `the engine stopped unexpectedly: ${error}`;
      return JSON.stringify({ error: { kind: "interrupted", message, hint: null, place: null } });
    }
  };
}

/** @param {unknown} error */
function isStackOverflow(error) {
  return error instanceof Error && /call stack size|too much recursion/.test(error.message);
}
