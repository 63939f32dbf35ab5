// Dialogs and menus are popovers, which open without a script. This stops the accidents that a
// plain popover allows, and stands in for the Popover API on Safari 16.

const REPEAT = { ms: 350, pixels: 24 };
const PRESS_EVENTS = ["pointerup", "mousedown", "mouseup", "click"];

if (!("popover" in HTMLElement.prototype)) standIn();

const open = new Set();
/** The last press that closed a dialog. */
let closing = null;
let swallowing = false;
let dismissing = false;

export const openPopover = () => [...open].findLast((popover) => popover.isConnected);

export function closePopovers() {
  for (const popover of [...open].reverse()) if (popover.isConnected) popover.hidePopover();
}

// Captured, because the event does not bubble.
addEventListener("beforetoggle", ({ target, newState }) => {
  if (target.hasAttribute("popover")) open[newState === "open" ? "add" : "delete"](target);
}, true);

// A popover closes at a press outside it, and lets that press through to whatever is underneath.
addEventListener("pointerdown", (event) => {
  const dialog = openPopover();
  dismissing = dialog?.matches(".dialog:not(.modeless)") && !covers(dialog, event);
  // A question may open with its "yes" under the finger that asked for it.
  const exposed = !dialog || event.target.closest(".danger");
  swallowing = dismissing || (exposed && repeats(event));
  if (swallowing) event.stopPropagation();
  if (dismissing) closing = event;
}, true);

for (const type of PRESS_EVENTS) {
  addEventListener(type, (event) => {
    // A click with no count comes from a key or a script.
    if (!swallowing || (type === "click" && !event.detail)) return;
    event.stopPropagation();
    event.preventDefault();
    if (type === "pointerup" && dismissing) closePopovers();
    if (type === "click") swallowing = false;
  }, true);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".dialog button");
  if (!button) return;
  if (event.detail) closing = event;
  // Left to itself, one dialog would open on top of the other, and leave that one behind.
  const next = document.getElementById(button.getAttribute("popovertarget"));
  if (!next || next.contains(button)) return;
  event.preventDefault();
  event.stopPropagation();
  closePopovers();
  next.showPopover();
});

function covers(element, { x, y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** The second half of a double tap, whose first half closed a dialog. */
function repeats({ timeStamp, x, y }) {
  return !!closing && timeStamp - closing.timeStamp < REPEAT.ms && Math.hypot(x - closing.x, y - closing.y) < REPEAT.pixels;
}

function standIn() {
  import("./vendor/popover-polyfill/popover.min.js");
  // The polyfill shows a popover by a class, which a morph takes off.
  document.addEventListener("htmx:afterSwap", () => open.forEach(({ classList }) => classList.add(":popover-open")));
}
