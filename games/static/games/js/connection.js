// Says, in the place of the notice line, why the table is waiting.

import { view } from "./board.js";
import { announce } from "./feedback.js";

const banner = document.getElementById("connection");
const sentences = [...banner.children];
let saying = null;

/** Show the sentence with this name, or none. */
export function say(name) {
  for (const sentence of sentences) sentence.hidden = sentence.dataset.when !== name;
  banner.hidden = !name;
  // Not by :has() in a style sheet, with which each move would restyle every card.
  for (const part of [view(), document.getElementById("solver-bar")]) part?.classList.toggle("waits", Boolean(name));
  // Only a child of the view can share the notice's cell, wherever the layout has put that.
  const home = name ? view() : document.getElementById("main");
  if (banner.parentElement !== home) home.append(banner);
  if (name && name !== saying) announce(sentences.find(({ hidden }) => !hidden).textContent);
  saying = name;
}
