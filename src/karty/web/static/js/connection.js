/** A table's socket, which comes back by itself. */

/** @import { Message } from "./types.js" */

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
      this.#receive(message);
    };
  }

  close() {
    this.#hangUp();
    clearInterval(this.#heartbeat);
  }

  /** @param {object} command @returns {boolean} Whether it went out. Nothing is sent later. */
  send(command) {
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
      this.send({ type: "ping" });
    }
  }
}
