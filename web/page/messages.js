// What every transport does with the last message of a request.

/** @import { Refusal } from "./api.js" */

/** A request that was not answered. */
export class GrundyError extends Error {
  /** @param {Refusal} refusal */
  constructor({ kind, message, hint, remedy = [], place }) {
    super(message);
    this.name = "GrundyError";
    this.kind = kind;
    /** What to try instead. */
    this.hint = hint;
    /** The hint in pieces. */
    this.remedy = remedy;
    /** The stretch of the request that is at fault. */
    this.place = place;
  }
}

/**
 * Returns the answer, or throws the refusal.
 *
 * @template T
 * @param {{ answer: T } | { error: Refusal }} message
 * @returns {T}
 */
export function settle(message) {
  if ("error" in message) throw new GrundyError(message.error);
  return message.answer;
}
