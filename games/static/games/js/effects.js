// What floats above the table: points as they are earned, and the celebration of a win.

import { centre, view } from "./board.js";
import { wantsMotion } from "./motion.js";
import * as sound from "./sound.js";
import { countUp } from "./tally.js";

const CELEBRATION_MS = 2400;
const between = (low, high) => low + Math.random() * (high - low);

function show(className, text = "") {
  const element = Object.assign(document.createElement("div"), { className, textContent: text });
  document.getElementById("effects").append(element);
  return element;
}

export function floatPoints(points, from) {
  const label = show(points > 0 ? "points" : "points lost", `${points > 0 ? "+" : "−"}${Math.abs(points)}`);
  const { x, y } = centre(from.getBoundingClientRect());
  Object.assign(label.style, { left: `${x}px`, top: `${Math.max(y, 48)}px` });
  const rise = wantsMotion() ? "0 -1.2em" : "0 0";
  const keyframes = { translate: ["0 0", rise], opacity: [1, 1, 1, 0] };
  label.animate(keyframes, { duration: 900, easing: "ease-out" }).onfinish = () => label.remove();
}

export function pulse(element) {
  if (wantsMotion()) element.animate({ scale: [1, 1.25, 1] }, 260);
}

const nextPress = () =>
  new Promise((resolve) => {
    document.addEventListener("pointerdown", resolve);
    document.addEventListener("keydown", ({ repeat }) => repeat || resolve());
  });

/** Resolves when the celebration is over. A press skips the count, and another the rest. */
export async function celebrate() {
  await countUp(nextPress(), cheer);
  document.querySelector("#effects .counter")?.remove();
  sound.win();
  const banner = show("banner", document.getElementById("table").dataset.cheer);
  if (wantsMotion()) {
    banner.animate({ opacity: [0, 1] }, { duration: 350, delay: 150, fill: "backwards" });
    for (let piece = 0; piece < 90; piece++) throwConfetti("CDHS"[piece % 4]);
  }
  const length = wantsMotion() ? CELEBRATION_MS : CELEBRATION_MS / 3;
  await Promise.race([nextPress(), new Promise((resolve) => setTimeout(resolve, length))]);
}

/** The running figures again, large, on the felt that the cards are leaving. */
function cheer(gained, progress) {
  sound.score(Math.round(progress * 12));
  if (view().matches(".calm")) return;
  const counter = document.querySelector("#effects .counter") ?? show("counter");
  const streak = document.getElementById("streak")?.dataset.streak;
  const line = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  counter.replaceChildren(
    line("b", document.getElementById("score").textContent),
    line("span", [streak > 0 && `Streak ${streak}`, gained > 0 && `+${gained}`].filter(Boolean).join(" · ")),
  );
  counter.firstChild.animate({ scale: [1.08, 1] }, 120);
}

function throwConfetti(suit) {
  const piece = show("confetti");
  piece.dataset.suit = suit;
  const x = between(0, 100);
  const keyframes = [
    { translate: "50vw 110vh", easing: "ease-out" },
    { translate: `${(x + 50) / 2}vw ${between(0, 45)}vh`, easing: "ease-in", offset: 0.4 },
    { translate: `${x}vw 110vh`, rotate: `${between(-540, 540)}deg` },
  ];
  piece.animate(keyframes, { duration: between(1400, 1900), delay: between(200, 700), fill: "both" });
}
