/** This module keeps a WebSocket open to one table. */

/** @import { Message } from "../types.js" */

import { preferences } from "./preferences.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const HEARTBEAT_MS = 8000;
/** How long a page that is shown again waits for the answer to its ping. */
const PROBE_MS = 2000;

/** A `Connection` sends commands to a table, receives its messages, and reconnects by itself. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  #awaitsPong = false;
  #heartbeat = 0;
  #isClosed = false;
  #lastId = 0;
  /**
   * The commands that await an answer, keyed by their JSON text.
   * @type {Map<string, {id: number, answer: Promise<Message | null>,
   *   settle: (answer: Message | null) => void}>}
   */
  #unanswered = new Map();
  #table;
  #receive;
  #onLost;

  /**
   * Connect at once. Call `receive` with each message, and `onLost` when the connection drops.
   * @param {string} table @param {(message: Message) => void} receive @param {() => void} onLost
   */
  constructor(table, receive, onLost) {
    this.#table = table;
    this.#receive = receive;
    this.#onLost = onLost;
    this.open();
    this.#checkAliveIn(HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => !document.hidden && this.#wake());
  }

  /** Open a new socket in the current language, closing any earlier socket. */
  open() {
    this.#disconnect();
    const url = new URL(`/api/tables/${this.#table}/socket`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("lang", preferences.language);
    this.#socket = new WebSocket(url);
    this.#socket.onclose = () => this.#reconnectLater();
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

  /** Close the connection for good, without reconnecting. */
  close() {
    this.#disconnect();
    this.#isClosed = true;
    clearTimeout(this.#heartbeat);
  }

  /** Return whether any command still awaits its answer. */
  get isWaiting() {
    return this.#unanswered.size > 0;
  }

  /**
   * Send a command and return the server's answer. If the same command still awaits its answer, it
   * is not sent again. A command that cannot be sent at once is dropped, not queued.
   * @param {object} command
   * @returns {Promise<Message | null>} Null if the command is refused, or the connection is lost.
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

  /**
   * Send a command if the socket is open, and return whether it was sent.
   * @param {object} command
   */
  #send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  /** Close the socket, cancel any retry, and resolve all unanswered commands with null. */
  #disconnect() {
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

  /** Report the lost connection, and reconnect after a delay that doubles with each failure. */
  #reconnectLater() {
    this.#disconnect();
    this.#onLost();
    // The jitter keeps all pages from reconnecting at once after a server restart.
    this.#retry = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  /** Check the connection at once, since a phone that was locked has often lost it unawares. */
  #wake() {
    if (this.#isClosed) return;
    this.#retryMs = FIRST_RETRY_MS;
    if (!this.#socket) this.open();
    this.#awaitsPong = this.#send({ type: "ping" });
    this.#checkAliveIn(PROBE_MS);
  }

  /** Plan the next check of the connection. @param {number} delayMs */
  #checkAliveIn(delayMs) {
    clearTimeout(this.#heartbeat);
    this.#heartbeat = setTimeout(() => this.#checkAlive(), delayMs);
  }

  /**
   * Ping the server, or reconnect if nothing has arrived since the last ping. This is needed
   * because a phone that changes network gets no notice that its socket is dead.
   */
  #checkAlive() {
    this.#checkAliveIn(HEARTBEAT_MS);
    if (this.#awaitsPong) {
      this.#reconnectLater();
    } else if (this.#socket) {
      this.#awaitsPong = true;
      this.#send({ type: "ping" });
    }
  }
}
