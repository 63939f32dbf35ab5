// Sends the player's actions in order: one request at a time, carrying all that has queued.

const MAX_BATCH = 200;
const RETRY_MS = [250, 500, 1000, 2000];

export class Outbox extends EventTarget {
  #form;
  #waiting = [];
  #wantsHint = false;
  #wantsSync = false;
  #flight = null;
  #failures = 0;

  constructor(form) {
    super();
    this.#form = form;
    form.addEventListener("htmx:configRequest", (event) => this.#fill(event.detail.parameters));
    form.addEventListener("htmx:afterRequest", (event) => this.#land(event.detail.xhr));
  }

  /** Actions that the board on screen does not show yet, oldest first. */
  get pending() {
    return [...(this.#flight?.actions ?? []), ...this.#waiting];
  }

  push(action) {
    this.#waiting.push(action);
    this.#send();
  }

  askForHint() {
    this.#wantsHint = true;
    this.#send();
  }

  /** Ask how the game stands. */
  sync() {
    this.#wantsSync = true;
    this.#send();
  }

  get #view() {
    return this.#form.querySelector("#view").dataset;
  }

  #send() {
    if (this.#flight || this.#view.ending) return;
    if (!this.#waiting.length && !this.#wantsHint && !this.#wantsSync) return;
    this.#flight = {
      seq: Number(this.#view.seq),
      actions: this.#waiting.splice(0, MAX_BATCH),
      hint: this.#wantsHint ? this.#form.elements.hint.value : "",
    };
    this.#wantsHint = this.#wantsSync = false;
    htmx.trigger(this.#form, "send");
  }

  #fill(parameters) {
    const { seq, actions, hint } = this.#flight;
    Object.assign(parameters, { seq, action: actions.join(" "), hint });
  }

  #land({ status }) {
    if (status === 0 || status === 429 || status >= 500) return this.#retry();
    // Logged out, or the like: the page itself will say what is wrong.
    if (status !== 200) return location.reload();

    const { seq, actions } = this.#flight;
    const { verdict } = this.#view;
    const accepted = actions.slice(0, Number(this.#view.seq) - seq);
    const [stopped, ...rest] = actions.slice(accepted.length);
    if (verdict === "refused") {
      // What came after a refused action still counts, bar repeats that would meet the same answer.
      while (rest.length && rest[0] === stopped) rest.shift();
      this.#waiting.unshift(...rest);
    } else if (verdict !== "played") {
      this.#waiting = [];
    }
    // Out of step means that the game has also been played somewhere else.
    const inStep = verdict !== "resynced" && Number(this.#view.seq) === seq + accepted.length;
    this.#flight = null;
    this.#failures = 0;
    this.dispatchEvent(new CustomEvent("answer", { detail: { verdict, accepted, stopped, inStep } }));
    // htmx holds its lock on the form until this event has been handled.
    queueMicrotask(() => this.#send());
  }

  /** The same seq and actions again: the server skips whatever did arrive. */
  #retry() {
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.dispatchEvent(new Event("trouble"));
    setTimeout(() => htmx.trigger(this.#form, "send"), delay);
  }
}
