// The controls for a touch screen: taps and swipes, the row of keys, the phone's keyboard and the field for talk.

const KEYS = {
  escape: "\x1b",
  tab: "\t",
  enter: "\r",
  backspace: "\x7f",
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  menu: ".",
};

// The numbers by which a terminal reports the mouse's buttons.
const LEFT_BUTTON = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

/** The app scrolls by this many rows for each notch of the wheel. */
const ROWS_PER_NOTCH = 2;
/** A finger that moves further than this is swiping, not tapping. */
const TAP_PIXELS = 10;

const terminal = document.getElementById("terminal");
const keyboard = document.getElementById("keyboard");
const words = document.getElementById("words");

/** Turn taps into clicks, and swipes into turns of the wheel. Two fingers are left to the browser, which zooms. */
function watchFingers(connection, onTap) {
  let gesture = null;

  function screenBox() {
    return terminal.querySelector(".xterm-screen").getBoundingClientRect();
  }

  function cellAt(fraction, count) {
    return Math.min(Math.max(Math.ceil(fraction * count), 1), count);
  }

  /** Report a button of the mouse, at the cell where the finger landed. "M" is a press, and "m" a release. */
  function report(button, ending) {
    const box = screenBox();
    const column = cellAt((gesture.x - box.left) / box.width, connection.size.width);
    const row = cellAt((gesture.y - box.top) / box.height, connection.size.height);
    connection.send("stdin", `\x1b[<${button};${column};${row}${ending}`);
  }

  function start(event) {
    const { clientX, clientY } = event.touches[0];
    gesture = event.touches.length === 1 ? { x: clientX, y: clientY, scrolledTo: clientY, swiping: false } : null;
  }

  function move(event) {
    if (gesture === null) {
      return;
    }
    event.preventDefault(); // The swipe is the app's, so the browser must not scroll or refresh the page.
    const { clientX, clientY } = event.touches[0];
    gesture.swiping ||= Math.hypot(clientX - gesture.x, clientY - gesture.y) > TAP_PIXELS;
    const notch = (ROWS_PER_NOTCH * screenBox().height) / connection.size.height;
    while (Math.abs(clientY - gesture.scrolledTo) >= notch) {
      const direction = Math.sign(clientY - gesture.scrolledTo);
      report(direction > 0 ? WHEEL_UP : WHEEL_DOWN, "M");
      gesture.scrolledTo += direction * notch;
    }
  }

  function end(event) {
    if (gesture !== null && !gesture.swiping) {
      event.preventDefault(); // Otherwise the browser would add a click of its own, and move the focus.
      report(LEFT_BUTTON, "M");
      report(LEFT_BUTTON, "m");
      onTap();
    }
    gesture = null;
  }

  terminal.addEventListener("touchstart", start, { passive: true });
  terminal.addEventListener("touchmove", move, { passive: false });
  terminal.addEventListener("touchend", end);
}

/**
 * Pass on what the phone's keyboard types, and return a function to call when the app's cursor has moved elsewhere.
 *
 * Android's keyboards rewrite the whole word at each letter, which a terminal takes for new text. So the keyboard types
 * into a real field, and the app is sent only the difference between that field's last value and its present one.
 */
function watchKeyboard(connection) {
  let sent = [];

  function forgetText() {
    keyboard.value = "";
    sent = [];
  }

  keyboard.addEventListener("input", () => {
    const typed = Array.from(keyboard.value);
    let kept = 0;
    while (kept < sent.length && sent[kept] === typed[kept]) {
      kept += 1;
    }
    const keys = KEYS.backspace.repeat(sent.length - kept) + typed.slice(kept).join("");
    sent = typed;
    if (keys) {
      connection.send("stdin", keys);
    }
  });

  // These keys leave the field's value as it is, so no input event tells of them.
  keyboard.addEventListener("keydown", (event) => {
    const name = event.key.replace("Arrow", "").toLowerCase();
    const editsTheField = name === "backspace" && keyboard.value !== "";
    if (name in KEYS && !editsTheField) {
      event.preventDefault();
      connection.send("stdin", KEYS[name]);
      forgetText();
    }
  });

  keyboard.addEventListener("blur", ({ relatedTarget }) => {
    forgetText();
    // A tablet may have a real keyboard too, which types into the terminal's own field.
    if (relatedTarget === null) {
      terminal.querySelector("textarea").focus();
    }
  });
  return forgetText;
}

function watchKeys(connection, onKey) {
  const row = document.getElementById("keys");
  // A button that took the focus would close the phone's keyboard.
  row.addEventListener("mousedown", (event) => event.preventDefault());
  for (const button of row.querySelectorAll("[data-key]")) {
    button.addEventListener("click", () => {
      connection.send("stdin", KEYS[button.dataset.key]);
      onKey();
    });
  }
  document.getElementById("show-keyboard").addEventListener("click", () => {
    if (document.activeElement === keyboard) {
      keyboard.blur();
    } else {
      keyboard.focus();
    }
  });
}

function watchTalk(connection) {
  document.getElementById("talk").addEventListener("submit", (event) => {
    event.preventDefault();
    // Words that cannot be sent stay in the field.
    if (words.value.trim() && connection.send("talk", words.value)) {
      words.value = "";
      words.blur();
    }
  });
}

/** Make the controls work. The terminal must have been built. */
export function watchTouchControls(connection) {
  // The terminal's own field still serves a real keyboard, but never calls up the phone's.
  terminal.querySelector("textarea").inputMode = "none";
  const forgetText = watchKeyboard(connection);
  watchFingers(connection, () => {
    forgetText();
    words.blur();
  });
  watchKeys(connection, forgetText);
  watchTalk(connection);
  // Each connection has a new app, in which no field has the focus yet.
  connection.addEventListener("state", () => keyboard.blur());
  connection.addEventListener("typing", ({ detail: typing }) => {
    if (!typing) {
      keyboard.blur();
    } else if (document.activeElement !== words) {
      keyboard.focus();
    }
  });
}
