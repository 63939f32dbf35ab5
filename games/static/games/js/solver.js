// The solver's answers, in a bar that leaves the board in view. Playing its move asks for the next.

import { closePopovers } from "../../site/dialogs.js";
import { cardCalled, partsOf, view } from "./board.js";
import { csrfToken } from "./parcels.js";

const RETRY_MS = 1000;
const COMPLAINTS = { 429: "Too many questions. Wait a moment, then ask again." };

const [form, bar, says, playIt] = ["ask-solver", "solver-bar", "solver-answer", "solver-play"].map((id) =>
  document.getElementById(id),
);
/** "move" while the player is following the solver. */
let show = "";
/** Whether the table is playing the solver's move, and not one of the player's own. */
let obeying = false;

const answer = () => says.firstElementChild?.dataset ?? {};

function ask() {
  if (!bar.hidden) htmx.trigger(form, "ask");
}

function say(text) {
  says.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  // Not `disabled`, which would lose the focus between one move and the next.
  playIt.setAttribute("aria-disabled", "true");
}

function close() {
  if (bar.contains(document.activeElement)) document.getElementById("open-menu").focus();
  bar.hidden = true;
  obeying = false;
  says.replaceChildren();
}

/** Over the notice line, wherever this layout has it. */
function place() {
  const { left, width, bottom } = document.getElementById("notice").getBoundingClientRect();
  Object.assign(bar.style, { left: `${left + width / 2}px`, width: `${width - 8}px`, bottom: `${innerHeight - bottom}px` });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  show = event.submitter.value;
  closePopovers();
  bar.hidden = false;
  playIt.hidden = !show;
  place();
  say("Thinking…");
  if (show) playIt.focus();
  ask();
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = csrfToken();
  Object.assign(detail.parameters, { show }, token && { csrfmiddlewaretoken: token });
});

// Asking twice about one position is harmless, so a lost question is simply asked again.
form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status === 0 || xhr.status >= 500) setTimeout(ask, RETRY_MS);
  else if (xhr.status !== 200) say(COMPLAINTS[xhr.status] ?? "The solver cannot be asked now. Reload the page.");
});

says.addEventListener("htmx:afterSettle", () => {
  const { seq, move, verdict } = answer();
  if (bar.hidden) return says.replaceChildren();
  if (!verdict) return;
  // A move made just before the question reached the server after it.
  if (Number(seq) < Number(view().dataset.seq)) return ask();
  playIt.setAttribute("aria-disabled", String(!move));
  playIt.hidden = !move;
  if (move) cardCalled(partsOf(move)[0])?.classList.add("hinted");
});

playIt.addEventListener("click", () => {
  const { move } = answer();
  if (!move || obeying) return;
  obeying = true;
  say("Thinking…");
  document.dispatchEvent(new CustomEvent("table:play", { detail: { actions: [move] } }));
});

document.addEventListener("table:answer", ({ detail }) => {
  if (obeying && detail.pending) return;
  if (obeying && detail.verdict === "played" && !view().dataset.ending) {
    obeying = false;
    return ask();
  }
  // What the solver said was about the position before.
  if (obeying || Number(answer().seq) < Number(view().dataset.seq)) close();
});

// The player's own move outdates the advice at once, and the bar would hide a refusal or a hint.
document.addEventListener("table:gesture", () => answer().verdict && close());

document.getElementById("solver-close").addEventListener("click", close);
addEventListener("resize", () => bar.hidden || place());
