// Wires the table together. No module here knows a rule: the server marks what each card can do.

import { runClock } from "./clock.js";
import { Outbox } from "./outbox.js";

const form = document.getElementById("table");
const outbox = new Outbox(form);
const setClock = runClock(() => outbox.sync());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  button.closest("[popover]")?.hidePopover();
  if (button.name === "hint") outbox.askForHint();
  else outbox.push(button.value);
});

outbox.addEventListener("answer", ({ detail: { verdict, stopped } }) => {
  setClock();
  if (verdict === "unconfirmed") document.getElementById(`confirm-${stopped}`).showPopover();
  if (document.getElementById("view").dataset.ending) location.replace(location.pathname);
});

// The game may have moved on elsewhere while this tab was away.
document.addEventListener("visibilitychange", () => document.hidden || outbox.sync());
