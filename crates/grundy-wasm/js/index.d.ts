import type { Answer, Ask, Asks, Context, Place, Progress, Refusal, Request } from "./api.js";

export type * from "./api.js";

export interface Limits {
  /** The bytes that tables may hold: 512 MiB unless stated, and at most 2 GiB. */
  memory?: number | undefined;
  /** The seconds that one request may take; no limit unless stated. */
  timeout?: number | undefined;
  /** The module, if it is not `glue_bg.wasm` beside this file. Only the first load reads it. */
  wasm?: URL | Response | BufferSource | WebAssembly.Module | undefined;
}

export interface Watch {
  /** Called now and then during long work. */
  onProgress?: (progress: Progress) => void;
}

/** The fields of a request that its method does not take as arguments. */
export type More<A extends Ask> = Context &
  Omit<Asks[A]["request"], "position" | "family" | "move">;

/** Each method blocks until it has the answer, and throws a {@link GrundyError} if there is none. */
export interface Grundy {
  /** Who wins, and every winning move. */
  solve(position: string, more?: More<"solve">): Answer<"solve">;
  /** The value, such as `*3` or `{2|-1/2}`. */
  value(position: string, more?: More<"value">): Answer<"value">;
  /** The legal moves, the picture, and whether the game is over. */
  view(position: string, more?: More<"view">): Answer<"view">;
  /** Makes a player's move, or throws if it is illegal. */
  move(position: string, move: string, more?: More<"move">): Answer<"move">;
  /** The computer's move. Its seed is random unless stated. */
  reply(position: string, more?: More<"reply">): Answer<"reply">;
  /** A row for each position of a family. */
  table(family: string, more?: More<"table">): Answer<"table">;
  /** Who wins a family at all sizes, with a proof; or whether a claim is right. */
  prove(family: string, more?: More<"prove">): Answer<"prove">;
  /** Any request. An exception from `onProgress` stops the work, and is thrown from here. */
  ask<A extends Ask>(request: Request<A> & { ask: A }, watch?: Watch): Answer<A>;
}

/** Loads the engine. `play`, `rules` and `files` apply to each request that has none of its own. */
export function load(options?: Limits & Context): Promise<Grundy>;

/** A request that was not answered. */
export class GrundyError extends Error {
  constructor(refusal: Refusal);
  kind: Refusal["kind"];
  /** What to try instead. */
  hint: string | null;
  /** The hint in pieces. */
  remedy: NonNullable<Refusal["remedy"]>;
  /** The stretch of the request that is at fault. */
  place: Place | null;
}
