// Asking the server, which does all the playing.

import { make } from "./dom.js";

/** @import { RecordsData } from "./types.d.ts" */

/**
 * Rejects with the server's message if it refuses.
 * @param {string} route
 * @param {{ body?: object, signal?: AbortSignal }} request
 */
async function send(route, { body, signal }) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${route}`, { ...post, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is bmn serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {{ body?: object, signal?: AbortSignal }} request
 * @returns {Promise<T>}
 */
export async function ask(route, request = {}) {
  const answer = await (await send(route, request)).json();
  request.signal?.throwIfAborted();
  return answer;
}

/**
 * Downloads what a route draws.
 * @param {string} route
 * @param {object} body
 */
export async function save(route, body) {
  const href = URL.createObjectURL(await (await send(route, { body })).blob());
  make("a", { href, download: route }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {RecordsData | undefined} */
let records;

export async function publishedRecords() {
  records ??= /** @type {RecordsData} */ (await ask("records"));
  return records;
}
