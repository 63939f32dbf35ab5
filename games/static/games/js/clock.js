// Shows the server's clock between answers. It decides nothing.

const GRACE_SECONDS = 1.2;
const HURRY_SECONDS = 30;
const SLOW_ANSWER_MS = 500;

function format(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** When this page was asked for, and when the server began to answer, by the wall clock. */
function pageTimes() {
  const { requestStart = 0, responseStart = performance.now() } = performance.getEntriesByType("navigation")[0] ?? {};
  return [requestStart, responseStart].map((time) => Date.now() - performance.now() + time);
}

/**
 * Starts the clock. Call `set` after each answer from the server, with when its request was sent.
 * `onTimeUp` is called at 0:00, and `onDoubt` when the server should be asked how the game stands.
 */
export function runClock({ onHurry, onTimeUp, onDoubt }) {
  const face = () => document.getElementById("clock");
  const timed = "left" in face().dataset;
  const secondsLeft = () => (zero - Date.now()) / 1000;
  const isUp = () => timed && secondsLeft() <= 0;
  let zero = Infinity;
  let hurried = false;
  let wasUp = false;

  // The server read its clock between these two times, so a slow answer cannot spoil a quick one.
  function set(sent, received = Date.now()) {
    const { left, elapsed } = face().dataset;
    const offset = 1000 * (left ?? -elapsed);
    const earliest = timed && !offset ? -Infinity : sent + offset;
    zero = Math.min(zero, received + offset);
    // Only a change to this device's own clock can do this.
    if (zero < earliest - SLOW_ANSWER_MS) zero = received + offset;
    show();
  }

  function show() {
    const left = secondsLeft();
    const text = format(Math.max(0, timed ? Math.ceil(left) : Math.floor(-left)));
    if (face().textContent !== text) face().textContent = text;
  }

  function tick() {
    show();
    if (!timed) return;
    const left = secondsLeft();
    if (left <= HURRY_SECONDS && !hurried) {
      hurried = true;
      onHurry(Math.max(0, Math.ceil(left)));
    }
    if (isUp() && !wasUp) onTimeUp();
    wasUp = isUp();
    if (left < -GRACE_SECONDS) onDoubt();
  }

  const [asked, answered] = pageTimes();
  set(asked, answered);
  if (answered - asked > SLOW_ANSWER_MS) onDoubt();
  const ticking = setInterval(tick, 100);
  return { set, isUp, stop: () => clearInterval(ticking) };
}
