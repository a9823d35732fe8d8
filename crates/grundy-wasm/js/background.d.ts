import type { Answer, Ask, Request, Watch } from "./index.js";

export { GrundyError } from "./index.js";

/**
 * Answers a request in a web worker, so that the page never freezes. Four run at once, and others
 * wait their turn. It fails with a `GrundyError`, or with the reason of the `signal` that stops it.
 */
export function ask<A extends Ask>(
  request: Request<A> & { ask: A },
  options?: Watch & { signal?: AbortSignal },
): Promise<Answer<A>>;
