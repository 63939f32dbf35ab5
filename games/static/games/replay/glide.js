// Swaps one picture of a board for another, and slides each card from where it was.
// The table's motion follows one board's cards by id; pictures have no ids, and may come in twos.

import { wantsMotion } from "../js/motion.js";

const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const piles = (stage) => [...stage.querySelectorAll(".slot, .column")];
const backs = (pile) => pile.querySelectorAll(".down").length;
const boxOf = (element) => element.getBoundingClientRect();

function cardsOn(stage) {
  return piles(stage).flatMap((pile, place) =>
    [...pile.querySelectorAll("[data-card]:not(.ghost)")].map((card) => (
      { card, pile, place, name: card.dataset.card, box: boxOf(card.firstElementChild) }
    )),
  );
}

/** Remove and return the first item that passes a test. */
function take(items, test) {
  const index = items.findIndex(test);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

export function glide(stage, html, duration) {
  if (!duration || !wantsMotion()) {
    stage.innerHTML = html;
    return;
  }
  const before = cardsOn(stage);
  const hidden = piles(stage).map(backs);
  stage.innerHTML = html;
  const after = cardsOn(stage);
  const timing = { duration, easing: EASING };
  // With two packs a name is not unique, so cards that kept their pile are paired first.
  for (const now of after) now.was = take(before, (c) => c.name === now.name && c.place === now.place);
  for (const now of after) now.was ??= take(before, (c) => c.name === now.name);

  for (const { card, pile, place, box, was } of after) {
    const face = card.firstElementChild;
    if (!was) {
      const uncovered = after.some((other) => other.was?.place === place && other.place !== place);
      if (!uncovered || backs(pile) < hidden[place]) face.animate({ scale: ["0.05 1.06", "1 1"] }, timing);
      continue;
    }
    const [dx, dy] = [was.box.x - box.x, was.box.y - box.y];
    if (Math.hypot(dx, dy) < 1) continue;
    if (was.place !== place) card.animate({ zIndex: [50, 50] }, timing);
    face.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing);
  }
  // A card that is being covered stays in view until its cover has landed.
  for (const { card, place } of before) {
    const cover = after.find((now) => now.place === place && now.pile.matches(".slot"));
    const [flight] = cover?.card.firstElementChild.getAnimations() ?? [];
    if (!flight) continue;
    card.classList.add("ghost");
    card.inert = true;
    cover.pile.prepend(card);
    flight.onfinish = () => card.remove();
  }
}
