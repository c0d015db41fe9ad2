/** Requests to the server, other than those over a table's socket. */

import { say } from "./catalogue.js";
import { preferences } from "./preferences.js";

/**
 * Fetch `path`, posting `body` if there is one. A failure's message is fit to show.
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

/** @param {string} table @param {number | string} number */
export function recordPath(table, number) {
  return `/api/tables/${table}/games/${number}`;
}
