// The connection to the table. It joins with the link's secret, and comes back by itself after it has been lost.

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15000;
const PING_EVERY_MS = 20000;
const ANSWER_WITHIN_MS = 5000;
const OPEN_WITHIN_MS = 15000;

// page.js replaces the global, for the terminal's sake.
const BrowserSocket = window.WebSocket;

/**
 * A connection that outlives its sockets. It dispatches these events, each with its value in `detail`:
 *
 * - "state": "joining", "playing", "lost" or "dismissed";
 * - "output": bytes for the terminal;
 * - "typing": whether a text field of the app has the focus;
 * - "goodbye": the words with which the server refused or dismissed the player.
 */
export class Connection extends EventTarget {
  state = "joining";
  /** The terminal's size in cells, as `{width, height}`. */
  size = null;

  #secret;
  #language;
  #socket = null;
  #retryDelay = FIRST_RETRY_MS;
  #retryTimer = null;
  #silenceTimer = null;

  constructor(secret, language) {
    super();
    this.#secret = secret;
    this.#language = language;
    setInterval(() => this.#ping(), PING_EVERY_MS);
  }

  /** Open a new socket, in place of the present one if there is one. */
  join() {
    this.#discardSocket();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.#socket = new BrowserSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#introduce();
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = () => this.#retryLater();
    this.#expectAnswer(OPEN_WITHIN_MS);
  }

  /** Join at the player's request, which is the only way back after a goodbye. */
  joinAgain() {
    this.#enter("joining");
    this.join();
  }

  /** Check the connection at once, because the device has woken up or has found a network. */
  wake() {
    if (this.state === "lost" && this.#socket === null) {
      this.join();
    } else {
      this.#ping();
    }
  }

  /** Send a message to the player's app, and return whether it was sent. Keys are never kept for a later app. */
  send(...message) {
    return this.state === "playing" && this.#transmit(message);
  }

  resize(size) {
    this.size = size;
    this.#transmit(["resize", size]);
  }

  #transmit(message) {
    if (this.#socket?.readyState !== BrowserSocket.OPEN) {
      return false;
    }
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #introduce() {
    this.#stopExpectingAnswer();
    this.#transmit(["join", { secret: this.#secret, language: this.#language, ...this.size }]);
  }

  #receive(data) {
    this.#stopExpectingAnswer();
    if (typeof data !== "string") {
      this.#retryDelay = FIRST_RETRY_MS;
      this.#enter("playing");
      this.#announce("output", data);
      return;
    }
    // Any other kind is ignored, so the app can neither open an address nor start a download.
    const [kind, value] = JSON.parse(data);
    if (kind === "typing") {
      this.#announce("typing", value);
    } else if (kind === "goodbye") {
      this.#discardSocket();
      this.#announce("goodbye", value);
      this.#enter("dismissed");
    }
  }

  /** Ask for a sign of life. A socket that died while the phone slept still looks open. */
  #ping() {
    if (this.send("ping", "")) {
      this.#expectAnswer(ANSWER_WITHIN_MS);
    }
  }

  #expectAnswer(milliseconds) {
    this.#silenceTimer ??= setTimeout(() => this.#retryLater(), milliseconds);
  }

  #stopExpectingAnswer() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = null;
  }

  #retryLater() {
    this.#discardSocket();
    this.#enter("lost");
    this.#retryTimer = setTimeout(() => this.join(), this.#retryDelay);
    this.#retryDelay = Math.min(2 * this.#retryDelay, LONGEST_RETRY_MS);
  }

  #discardSocket() {
    clearTimeout(this.#retryTimer);
    this.#stopExpectingAnswer();
    if (this.#socket !== null) {
      this.#socket.onopen = null;
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #enter(state) {
    if (state !== this.state) {
      this.state = state;
      this.#announce("state", state);
    }
  }

  #announce(kind, detail) {
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }
}
