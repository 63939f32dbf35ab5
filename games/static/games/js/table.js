// Wires the table together. No module here knows a rule: the server marks what each card can do.

import { meaning, view } from "./board.js";
import { runClock } from "./clock.js";
import { enableDragging } from "./drag.js";
import { celebrate } from "./effects.js";
import { announce, dropReason, explain, report } from "./feedback.js";
import { enableKeyboard, holdFocus } from "./keyboard.js";
import { dealOut, watch } from "./motion.js";
import { Outbox } from "./outbox.js";
import { preview, remember } from "./preview.js";
import * as sound from "./sound.js";
import { enableTaps } from "./taps.js";

const form = document.getElementById("table");
const connection = document.getElementById("connection");
const outbox = new Outbox(form);

const clock = runClock({
  onHurry(seconds) {
    form.classList.add("hurry");
    if (!view().matches(".calm")) announce(`${seconds} seconds left.`);
  },
  onExpiry: () => outbox.sync(),
});

/** Call before the board changes, and call what it returns afterwards. */
function beforeChange() {
  const [animate, refocus] = [watch(), holdFocus()];
  return () => {
    animate();
    refocus();
  };
}

function play(action, release = () => {}) {
  if (view().dataset.ending) return;
  const afterChange = beforeChange();
  release();
  if (action) preview(action);
  afterChange();
  if (!action) return;
  dropReason();
  sound.tap();
  outbox.push(action);
}

enableKeyboard(form);
const redrawDrag = enableDragging(form, ({ value, dataset }, place, release) => {
  if (place !== null) return play(meaning(place ? `${value}-${place}` : value, dataset.card), release);
  play(null, release);
  explain("Drop a card on a place that lights up.");
});
enableTaps(form, { play, hint: () => outbox.askForHint() });
document.addEventListener("table:play", ({ detail }) => detail.actions.forEach((action) => play(action)));

let afterSwap;
form.addEventListener("htmx:beforeSwap", () => (afterSwap = beforeChange()));

outbox.addEventListener("answer", ({ detail }) => {
  connection.hidden = true;
  clock.set();
  remember(detail.accepted, detail.inStep);
  const react = report(detail);
  const { ending } = view().dataset;
  if (!ending) outbox.pending.forEach(preview);
  redrawDrag();
  afterSwap();
  react();
  if (detail.verdict === "unconfirmed") {
    document.getElementById(`confirm-${detail.stopped.toLowerCase()}`).showPopover();
  }
  document.dispatchEvent(new CustomEvent("table:answer", { detail: { ...detail, pending: outbox.pending.length } }));
  if (ending) leave(ending);
});

outbox.addEventListener("trouble", () => {
  if (connection.hidden) announce(connection.textContent);
  connection.hidden = false;
});

async function leave(ending) {
  clock.stop();
  if (ending === "won") {
    announce("You won!");
    await celebrate();
  }
  location.replace(location.pathname);
}

// The game may have moved on elsewhere while this tab was away.
document.addEventListener("visibilitychange", () => document.hidden || outbox.sync());
addEventListener("beforeunload", (event) => {
  if (!connection.hidden && outbox.pending.length) event.preventDefault();
});

remember([], false);
if (view().dataset.seq === "0") dealOut();
