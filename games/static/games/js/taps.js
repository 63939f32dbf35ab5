// Turns taps, clicks and typed text into actions.

import { board, cardCalled } from "./board.js";

const DOUBLE_CLICK = { ms: 450, pixels: 8 };

export function enableTaps(form, { play, hint }) {
  ignoreDoubleClicks(form);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    button.closest("[popover]")?.hidePopover();
    if (button.name === "hint") hint();
    else play(button.value);
  });

  // A gap that has only just opened is not a button yet.
  form.addEventListener("click", ({ target, defaultPrevented }) => {
    const isGap = target.matches("[data-tap-fills] div.slot") && !target.firstElementChild;
    if (isGap && !defaultPrevented) play(`@${target.dataset.place}`);
  });

  document.getElementById("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    const box = document.getElementById("typed-move");
    for (const action of box.value.match(/[^\s,]+/g) ?? []) play(action);
    box.value = "";
  });

  for (const type of ["pointerover", "focusin"]) form.addEventListener(type, callWantedCards);
}

/** The second click of a double click would land on whatever the first one uncovered. */
function ignoreDoubleClicks(form) {
  let last = null;
  const check = (event) => {
    const repeats =
      last &&
      event.detail > 1 &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK.ms &&
      Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_CLICK.pixels;
    if (repeats) event.preventDefault();
    last = !repeats && event.target.closest("button.card, button.gap") ? event : null;
  };
  form.addEventListener("click", check, { capture: true });
}

/** Pointing at a gap lights the cards that it takes. */
function callWantedCards({ target }) {
  for (const card of board().querySelectorAll(".called")) card.classList.remove("called");
  const wanted = target.closest("[data-wants]")?.dataset.wants.split(" ") ?? [];
  for (const source of wanted) cardCalled(source)?.classList.add("called");
}
