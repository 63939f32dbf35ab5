// Typed moves. The whole line is read, by the server's own word lists, before any of it is played.

import { announce } from "./feedback.js";

const box = document.getElementById("typed-move");
const complaint = document.getElementById("typed-error");
const { spellings, words, sources, places } = JSON.parse(document.getElementById("vocabulary").textContent);

/** As `split_line` and `plain_spelling` do on the server. */
function split(line) {
  const plain = [...line].map((letter) => spellings[letter] ?? letter).join("").toLowerCase();
  const actions = plain.replace(/\s*-\s*/g, "-").match(/[^\s,]+/g) ?? [];
  return actions.map((action) => action.replace(/^10(?=[cdhs])/, "t"));
}

/** An action in its standard spelling, which a preview needs, or undefined. */
function read(text) {
  const find = (names, wanted) => names.find((name) => name.toLowerCase() === wanted);
  const [first, second, ...more] = text.split("-");
  if (second === undefined) return find([...words, ...sources], first);
  const [source, place] = [find(sources, first), find(places, second)];
  return source && place && !more.length ? `${source}-${place}` : undefined;
}

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = split(box.value);
  const slip = typed.find((text) => !read(text));
  complaint.textContent = slip ? `“${slip}” is not a move, so nothing was played. Correct it and send again.` : "";
  box.setAttribute("aria-invalid", Boolean(slip));
  if (slip) return announce(complaint.textContent);
  document.dispatchEvent(new CustomEvent("table:play", { detail: { actions: typed.map(read) } }));
  box.value = "";
});
