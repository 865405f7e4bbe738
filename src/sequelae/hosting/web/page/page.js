// The page that a player's link opens. It builds textual-serve's terminal, and connects it to the table.

import { Connection } from "./connection.js";
import { watchTouchControls } from "./touch.js";

const WANTED_COLUMNS = 50;
const WANTED_ROWS = 24;
const LARGEST_FONT_PIXELS = 16;
const SMALLEST_FONT_PIXELS = 9;
// The size of a cell of Roboto Mono, as a multiple of the font's size, with a margin for the terminal's rounding.
const CELL_WIDTH = 0.61;
const CELL_HEIGHT = 1.4;
const RESET_TERMINAL = new TextEncoder().encode("\x1bc");

const terminal = document.getElementById("terminal");
const touchScreen = matchMedia("(pointer: coarse)").matches;

/**
 * Return a class to put in the place of `WebSocket`.
 *
 * textual.js opens its own socket, once, and offers no way to log in or to reconnect. This class gives it a socket that
 * never closes, and that carries whatever the connection carries.
 */
function socketClassFor(connection) {
  return class extends EventTarget {
    constructor(address) {
      super();
      const query = new URL(address, location.href).searchParams;
      connection.resize({ width: Number(query.get("width")), height: Number(query.get("height")) });
      connection.addEventListener("output", (event) => this.#write(event.detail));
      connection.addEventListener("state", (event) => {
        if (event.detail === "playing") {
          this.#write(RESET_TERMINAL); // The last app may have been cut off in the middle of an escape sequence.
        }
      });
      connection.join();
    }

    send(text) {
      const [kind, ...values] = JSON.parse(text);
      if (kind === "resize") {
        connection.resize(values[0]);
      } else if (kind === "stdin" || !touchScreen) {
        // On a touch screen the focus moves to the page's own fields, and the app must not take that for a blur.
        connection.send(kind, ...values);
      }
    }

    #write(data) {
      this.dispatchEvent(new MessageEvent("message", { data }));
    }
  };
}

/** Return the largest font size that gives the app its columns and rows, even after a phone has been turned upright. */
function fontSize() {
  const width = touchScreen ? Math.min(terminal.clientWidth, screen.width, screen.height) : terminal.clientWidth;
  const fitting = Math.min(width / WANTED_COLUMNS / CELL_WIDTH, terminal.clientHeight / WANTED_ROWS / CELL_HEIGHT);
  return Math.max(SMALLEST_FONT_PIXELS, Math.min(LARGEST_FONT_PIXELS, Math.floor(2 * fitting) / 2));
}

/** Keep the page within the part of the window that the phone's keyboard leaves visible. */
function followVisualViewport() {
  const zoomedIn = visualViewport.scale > 1.01;
  if (!zoomedIn) {
    document.body.style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
    document.body.style.setProperty("--visible-height", `${visualViewport.height}px`);
  }
}

function showState(state) {
  document.body.dataset.state = state;
  if (state === "playing" && !document.activeElement.matches("input")) {
    terminal.querySelector("textarea").focus();
  }
}

async function start(buildTerminal) {
  // The secret stays in the fragment, which a browser never sends, so that a reload and a bookmark both work.
  const secret = location.hash.slice(1);
  addEventListener("hashchange", () => location.reload());
  if (!secret) {
    showState("incomplete");
    return;
  }
  // textual.js obeys options in the query, one of which makes it fetch any address.
  history.replaceState(null, "", new URL(location.hash, location.origin + location.pathname));

  const connection = new Connection(secret, document.documentElement.lang);
  connection.addEventListener("state", (event) => showState(event.detail));
  connection.addEventListener("goodbye", (event) => {
    document.getElementById("goodbye").textContent = event.detail;
  });
  document.getElementById("retry").addEventListener("click", () => connection.joinAgain());
  addEventListener("online", () => connection.wake());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) {
      connection.wake();
    }
  });

  document.body.classList.toggle("touch", touchScreen);
  visualViewport.addEventListener("resize", followVisualViewport);
  visualViewport.addEventListener("scroll", followVisualViewport);

  // The terminal measures its font only once. If the font cannot be loaded, it uses the browser's own.
  await Promise.allSettled([document.fonts.load('1em "Roboto Mono"')]);
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = "ws";
  window.WebSocket = socketClassFor(connection);
  buildTerminal();
  // textual.js fits the terminal to its element in `window.onresize`.
  new ResizeObserver(() => window.onresize()).observe(terminal);
  if (touchScreen) {
    watchTouchControls(connection);
  }
}

// textual.js builds the terminal in `window.onload`, which would be before the font has arrived.
const buildTerminal = window.onload;
window.onload = null;
start(buildTerminal);
