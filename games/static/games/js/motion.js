// Cards slide and flip from where they were seen to where they now are. Only a card's face is
// animated: its button is already in the new place, so motion never blocks input.

import { board, cardsIn, faceOf, view } from "./board.js";

const SLIDE = { duration: 190, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
const RANKS = "A23456789TJQK";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let ghosts = 0;

export const wantsMotion = () => !reduced.matches;
const seenAt = (card) => faceOf(card).getBoundingClientRect();
const isMoving = (card) => faceOf(card).getAnimations().length > 0;
const backsIn = (pile) => cardsIn(pile).filter((card) => !card.dataset.card);
const pileName = (pile) => pile.dataset.place ?? pile.parentElement.dataset.place + pile.dataset.suit;
const piles = () => [...board().querySelectorAll(".slot, .column")];

/** Look at the board. The function returned animates whatever has changed since. */
export function watch() {
  if (!wantsMotion()) return () => {};
  const cards = new Map();
  const backs = new Map();
  for (const pile of piles()) {
    const name = pileName(pile);
    const hidden = backsIn(pile);
    backs.set(name, { count: hidden.length, seen: hidden.length && seenAt(hidden.at(-1)) });
    for (const card of cardsIn(pile).filter(({ id }) => id)) {
      const { x, y } = card.getBoundingClientRect();
      cards.set(card.id, { card, face: card.dataset.card, pile: name, x, y, seen: seenAt(card) });
    }
  }
  return () => animate(cards, backs);
}

function animate(cards, backs) {
  const now = new Map(piles().map((pile) => [pileName(pile), pile]));
  // Every measurement comes before any animation starts, so that layout runs once.
  const steps = [];
  for (const [name, pile] of now) {
    for (const card of cardsIn(pile)) {
      const { x, y } = card.getBoundingClientRect();
      const was = cards.get(card.id);
      cards.delete(card.id);
      if (was) {
        const onItsWay = was.card === card && was.x === x && was.y === y && isMoving(card);
        if (!onItsWay) steps.push(() => slide(card, was.seen, { x, y }));
      } else if (card.matches(".dealt")) {
        const from = dealerFor(name).getBoundingClientRect();
        card.classList.remove("dealt");
        steps.push(() => slide(card, from, { x, y }));
      } else if (card.id && backsIn(pile).length < backs.get(name)?.count) {
        steps.push(() => flip(card, backs.get(name).seen, { x, y }));
      }
    }
  }
  for (const step of steps) step();
  for (const was of cards.values()) {
    const pile = now.get(was.pile);
    if (pile && backsIn(pile).length <= backs.get(was.pile).count) seeOff(was, pile);
  }
}

const dealerFor = (name) => board().querySelector(`[data-deals-to="${name}"]`);

function slide(card, from, to, options = {}) {
  if (card.matches(".dragged")) return null;
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const face = faceOf(card);
  for (const animation of face.getAnimations()) animation.cancel();
  if (Math.hypot(dx, dy) < 1) return null;
  const timing = { ...SLIDE, ...options };
  // A column that only closes up keeps its order; a card that changes pile flies over the rest.
  if (Math.abs(dx) > 1) card.animate({ zIndex: [50, 50] }, timing);
  return face.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing);
}

function flip(card, from, to) {
  slide(card, from, to);
  faceOf(card).animate({ scale: ["0.05 1.06", "1 1"] }, SLIDE);
}

/** A card that is no longer drawn was covered, went up in a run, or went back to the stock. */
function seeOff(was, pile) {
  const cover = cardsIn(pile).findLast(isMoving);
  const home = pile.matches(".column")
    ? board().querySelector(`.slot[data-suit="${was.face[1]}"]`)
    : !cover && dealerFor(was.pile);
  if (!home && !(cover && pile.matches(".slot"))) return;

  const ghost = was.card.cloneNode(true);
  // With an id of its own, a ghost is never morphed into a real card and then removed.
  Object.assign(ghost, { id: `ghost-${++ghosts}`, className: "card ghost", inert: true });
  (home || pile).prepend(ghost);
  // At the finish the last cards go up one rank after another.
  const delay = view().dataset.ending ? 45 * RANKS.indexOf(was.face[0]) : 0;
  const flight = home
    ? slide(ghost, was.seen, ghost.getBoundingClientRect(), { delay })
    : faceOf(cover).getAnimations()[0];
  Promise.allSettled([flight?.finished]).then(() => ghost.remove());
}

export function shake(card) {
  if (!wantsMotion()) return;
  faceOf(card).animate({ rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] }, 220);
}

export function dealOut() {
  if (!wantsMotion()) return;
  const origin = (board().querySelector("[data-deals-to]") ?? board()).getBoundingClientRect();
  const spots = cardsIn(board()).map((card) => [card, card.getBoundingClientRect()]);
  spots.sort(([, a], [, b]) => a.y - b.y || a.x - b.x);
  spots.forEach(([card, to], index) => {
    slide(card, origin, to, { duration: 240, delay: (index * 320) / spots.length });
  });
}
