// The engine behind `grundy serve`. The static build replaces this file by one with the same
// exports, which runs the engine in workers.

/** @import { Answer, Ask, Message, Progress, Request } from "./api.js" */

import { GrundyError, settle } from "./messages.js";

export { GrundyError };

/**
 * Sends a request. It fails with a {@link GrundyError}, or with the signal's reason.
 *
 * @template {Ask} A
 * @param {Request<A> & { ask: A }} request
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
 * @returns {Promise<Answer<A>>}
 */
export async function ask(request, { signal, onProgress } = {}) {
  try {
    const response = await fetch("api", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: signal ?? null,
    });
    for await (const line of lines(response)) {
      /** @type {Message<A>} */
      const message = JSON.parse(line);
      if (!("progress" in message)) return settle(message);
      onProgress?.(message.progress);
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof GrundyError) throw error;
  }
  throw new GrundyError({
    kind: "interrupted",
    message: "the server did not answer",
    hint: "start `grundy serve` again",
    place: null,
  });
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const pieces = chunk.value.split("\n");
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? "";
    yield* pieces;
  }
}
