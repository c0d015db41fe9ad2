/** This module makes HTTP requests to the server. A table's WebSocket is in connection.js. */

import { say } from "./catalogue.js";
import { preferences } from "./preferences.js";

/**
 * Fetch `path`, posting `body` if there is one, and return the response. On failure, throw an error
 * whose message can be shown to the user.
 * @param {string} path @param {BodyInit} [body] @param {Record<string, number>} [query]
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, query = {}, signal = undefined) {
  const search = new URLSearchParams({ ...query, lang: preferences.language });
  const method = body ? "POST" : "GET";
  const response = await fetch(`${path}?${search}`, { method, body, signal }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.reason ?? say("page.unreachable"));
}

/**
 * Return the URL path of the record of one game that was played at a table.
 * @param {string} table @param {number | string} number
 */
export function recordPath(table, number) {
  return `/api/tables/${table}/games/${number}`;
}
