// Shows an action before the server has answered, from the server's marks and from boards already
// seen. It may be wrong: each answer replaces it.

import { board, cardCalled, cardsIn, copyOf, partsOf, pileAt, placeCalled, stackFrom, view } from "./board.js";

const BOARDS_KEPT = 64;

/** Boards that the server has sent, by how deep the undo stack was. */
const known = new Map();
let serverDepth = 0;
let depth = 0;
let onKnownLine = true;

/** Note the server's board, which followed these actions. Call before any preview touches it. */
export function remember(actions, trusted) {
  let reached = serverDepth;
  for (const action of actions) {
    reached += action.startsWith("undo") ? -1 : 1;
    if (!/^(undo|redo)/.test(action)) forget((level) => level >= reached);
  }
  depth = serverDepth = Number(view().dataset.depth);
  forget((level) => !trusted || Math.abs(level - depth) > BOARDS_KEPT);
  known.set(depth, board().cloneNode(true));
  onKnownLine = true;
}

function forget(isStale) {
  for (const level of known.keys()) if (isStale(level)) known.delete(level);
}

export function preview(action) {
  if (/^(undo|redo)/.test(action)) return travel(action.startsWith("undo") ? -1 : 1);
  depth += 1;
  onKnownLine = false;
  const dealer = board().querySelector(`[data-deals-to][value="${CSS.escape(action)}"]`);
  if (dealer) return deal(dealer);

  const [source, target] = partsOf(action);
  const card = cardCalled(source);
  const place = target ?? (card?.dataset.tap && tapPlace(card));
  if (card?.dataset.to?.split(" ").includes(place)) move(card, placeCalled(place));
  else if (!target) card?.classList.add("waiting");
}

/** Places are marked in the order that a tap tries them, and an earlier tap may have filled one. */
function tapPlace({ dataset }) {
  const places = dataset.to?.split(" ") ?? [];
  const isFull = (place) => "holdsOne" in place.dataset && cardsIn(place).length > 0;
  return places.slice(places.indexOf(dataset.tap)).find((name) => !isFull(placeCalled(name)));
}

function travel(step) {
  depth += step;
  const earlier = known.get(depth);
  if (!earlier || (!onKnownLine && depth > serverDepth)) return;
  Idiomorph.morph(board(), earlier.cloneNode(true));
  for (const marked of board().querySelectorAll(".hinted")) marked.classList.remove("hinted");
}

function deal(dealer) {
  const [back] = cardsIn(dealer);
  if (!back) return;
  const dealt = back.cloneNode(true);
  dealt.classList.add("dealt");
  placeCalled(dealer.dataset.dealsTo).append(dealt);
  const count = dealer.querySelector(".count");
  if (--count.textContent === 0) dealer.replaceChildren();
}

function move(card, place) {
  const [from, to] = [card.parentElement, pileAt(place, card)];
  const covered = cardsIn(to).at(-1);
  to.append(...stackFrom(card));
  delete card.dataset.to;
  if (to.dataset.top) {
    covered?.removeAttribute("id");
    covered?.setAttribute("inert", "");
    call(card, to.dataset.top);
  }
  if (from.dataset.beneath && !cardsIn(from).length) uncover(from, card);
  if (from.dataset.top) handOver(from);
  // A tap that was bound for either pile may now go somewhere else.
  for (const { dataset } of [from, to].filter((pile) => !("holdsOne" in pile.dataset))) {
    for (const other of board().querySelectorAll(`[data-tap="${dataset.place}"]`)) delete other.dataset.tap;
  }
}

const call = (card, source) => Object.assign(card, { id: `card-${source}`, value: source, inert: false });

/** Where actions name the pile, its name passes to the card now on top, if that is face up. */
function handOver(pile) {
  const top = cardsIn(pile).at(-1);
  if (top?.dataset.card) call(top, pile.dataset.top);
}

/** A squared pile draws only its top card, so make the one that lay under it. */
function uncover(pile, model) {
  const beneath = pile.dataset.beneath.split(" ");
  const name = beneath.pop();
  pile.dataset.beneath = beneath.join(" ");
  pile.append(call(copyOf(model, name), name));
}
