/** A table's socket, which comes back by itself. */

/** @import { Message } from "../types.js" */

import { preferences } from "./preferences.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const HEARTBEAT_MS = 8000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #awaitsPong = false;
  #heartbeat = setInterval(() => this.#checkPulse(), HEARTBEAT_MS);
  #lastId = 0;
  /** By the command's text. @type {Map<string, {id: number, answer: Promise<Message | null>, settle: (answer: Message | null) => void}>} */
  #unanswered = new Map();
  #table;
  #receive;
  #lose;

  /** @param {string} table @param {(message: Message) => void} receive @param {() => void} lose */
  constructor(table, receive, lose) {
    this.#table = table;
    this.#receive = receive;
    this.#lose = lose;
    this.open();
  }

  open() {
    this.#hangUp();
    const url = new URL(`/api/tables/${this.#table}/socket`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("lang", preferences.language);
    this.#socket = new WebSocket(url);
    this.#socket.onclose = () => this.#tryAgain();
    this.#socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      this.#awaitsPong = false;
      if (message.type === "state") this.#retryMs = FIRST_RETRY_MS;
      for (const [text, { id, settle }] of this.#unanswered) {
        if (!("id" in message) || message.id !== id) continue;
        this.#unanswered.delete(text);
        settle(message.type === "refused" ? null : message);
      }
      this.#receive(message);
    };
  }

  close() {
    this.#hangUp();
    clearInterval(this.#heartbeat);
  }

  get isWaiting() {
    return this.#unanswered.size > 0;
  }

  /**
   * Send a command, unless the same one still awaits its answer. Nothing is sent later.
   * @param {object} command
   * @returns {Promise<Message | null>} Null if it is refused, or the connection is lost.
   */
  request(command) {
    const text = JSON.stringify(command);
    const earlier = this.#unanswered.get(text);
    if (earlier) return earlier.answer;
    const id = ++this.#lastId;
    if (!this.#send({ ...command, id })) return Promise.resolve(null);
    const { promise: answer, resolve: settle } = Promise.withResolvers();
    this.#unanswered.set(text, { id, answer, settle });
    return answer;
  }

  /** @param {object} command */
  #send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    for (const { settle } of this.#unanswered.values()) settle(null);
    this.#unanswered.clear();
    this.#socket = null;
    this.#awaitsPong = false;
  }

  #tryAgain() {
    this.#hangUp();
    this.#lose();
    // The jitter keeps all pages from calling at once after a restart.
    this.#retry = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }

  /** A phone that changed network is not told that its socket is dead. */
  #checkPulse() {
    if (this.#awaitsPong) {
      this.#tryAgain();
    } else if (this.#socket) {
      this.#awaitsPong = true;
      this.#send({ type: "ping" });
    }
  }
}
