// The page's own content, which is kept out of its code.

/**
 * @typedef {object} Start What each screen opens on.
 * @property {string} position
 * @property {string} placeholder
 * @property {string} rules
 * @property {string} graph
 * @property {[rule: string, meaning: string][]} syntax
 */

/** @param {string} path */
export async function load(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded`);
  return response.json();
}

/** @type {Start} */
export const start = await load("data/start.json");
