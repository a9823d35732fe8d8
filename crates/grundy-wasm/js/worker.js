// A module worker: takes a request as JSON text, and posts its messages as JSON text.

import { open } from "./instance.js";

const opening = open();

addEventListener("message", async ({ data }) => {
  try {
    postMessage((await opening)(data, (progress) => postMessage(progress)));
  } catch (error) {
    // An exception here would not reach the `error` event of the worker's owner.
    reportError(error);
  }
});
