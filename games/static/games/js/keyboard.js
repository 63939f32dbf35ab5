// Playing by keyboard: arrows go from card to card, and letters press the controls that name them.

import { openPopover } from "../../site/dialogs.js";
import { board, centre, least, placeCalled } from "./board.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const stops = (within) => [...within.querySelectorAll("button:enabled:not([inert])")];
const spot = (element) => centre(element.getBoundingClientRect());
const placeOf = (element) => element.closest("[data-place]")?.dataset.place;

/** The pile that the player is playing from, where focus stays as its cards leave. */
let workingAt = null;

export function enableKeyboard(form) {
  document.addEventListener("pointerdown", () => (workingAt = null));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.key in ARROWS) workingAt = null;
    if (event.altKey || event.target.closest("input")) return;
    const open = openPopover();
    if (event.key in ARROWS && !event.metaKey && (!open || open.id === "choices")) {
      event.preventDefault();
      return step(open ?? board(), ...ARROWS[event.key]);
    }
    const control = !open && controlFor(event, "letterKeys" in form.dataset);
    if (!control) return;
    event.preventDefault();
    press(control);
  });
}

function controlFor({ key, ctrlKey, metaKey, shiftKey }, letterKeys) {
  if (ctrlKey || metaKey) {
    return key.toLowerCase() === "z" && document.getElementById(shiftKey ? "redo" : "undo");
  }
  const shortcut = `[aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`;
  return letterKeys && document.querySelector(shortcut);
}

function press(control) {
  const source = CSS.escape(document.activeElement.value ?? "");
  control.click();
  if (control.id !== "choose" || control.disabled) return;
  const choices = document.getElementById("choices");
  (choices.querySelector(`[data-for="${source}"]`) ?? choices).querySelector("button").focus();
}

function step(within, dx, dy) {
  const from = document.activeElement;
  if (!within.contains(from)) return (within.querySelector("[data-to]") ?? stops(within)[0])?.focus();
  const here = spot(from);
  const next = least(stops(within), (stop) => {
    const { x, y } = spot(stop);
    const ahead = (x - here.x) * dx + (y - here.y) * dy;
    const aside = Math.abs((x - here.x) * dy + (y - here.y) * dx);
    // Sideways, no column is skipped however short; up and down keep to the column.
    return ahead > 2 ? ahead + aside * (dx ? 0.1 : 10) : Infinity;
  });
  next?.focus();
}

/** Note the focus. The function returned puts it somewhere sensible after the board has changed. */
export function holdFocus() {
  const focused = document.activeElement;
  if (!focused.closest("#view") || focused.closest("[popover]")) return () => {};
  const [place, here] = [placeOf(focused), spot(focused)];
  return () => {
    const same = document.getElementById(focused.id);
    if (place && (!same || placeOf(same) !== place)) workingAt ??= place;
    const pile = workingAt && placeCalled(workingAt);
    const distance = (stop) => Math.hypot(spot(stop).x - here.x, spot(stop).y - here.y);
    const candidates = pile ? [stops(pile).at(-1), pile, same] : [same];
    const next = candidates.find((element) => element?.matches("button:enabled"));
    (next ?? least(stops(board()), distance))?.focus({ preventScroll: true });
  };
}
