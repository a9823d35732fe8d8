// The engine on the calling thread. `index.d.ts` documents it.

import { open } from "./instance.js";
import { GrundyError, settle } from "./messages.js";

export { GrundyError };

/** Whether a request is under way, which its own `onProgress` must not disturb. */
let busy = false;

/** @type {typeof import("./index.d.ts").load} */
export async function load({ memory, timeout, wasm, ...context } = {}) {
  const respond = await open({ memory, timeout, wasm });

  /** @type {(request: object, options?: import("./index.d.ts").Watch) => any} */
  function ask(request, { onProgress } = {}) {
    if (busy) throw new Error("a request cannot be made from `onProgress`");
    const text = JSON.stringify({ ...context, ...request });
    busy = true;
    try {
      return settle(JSON.parse(respond(text, (line) => onProgress?.(JSON.parse(line).progress))));
    } finally {
      busy = false;
    }
  }

  return {
    ask,
    solve: (position, more) => ask({ ...more, ask: "solve", position }),
    value: (position, more) => ask({ ...more, ask: "value", position }),
    view: (position, more) => ask({ ...more, ask: "view", position }),
    move: (position, move, more) => ask({ ...more, ask: "move", position, move }),
    reply: (position, more) => {
      const seed = more?.seed ?? Math.floor(Math.random() * 2 ** 32);
      return ask({ ...more, ask: "reply", position, seed });
    },
    table: (family, more) => ask({ ...more, ask: "table", family }),
    prove: (family, more) => ask({ ...more, ask: "prove", family }),
  };
}
