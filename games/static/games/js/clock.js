// Shows the server's clock between answers. It decides nothing.

const GRACE_SECONDS = 1.2;
const HURRY_SECONDS = 30;

function format(seconds) {
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** Starts the clock. Call `set` after each answer from the server. */
export function runClock({ onHurry, onExpiry }) {
  const face = () => document.getElementById("clock");
  let zero;
  let hurried = false;

  function set() {
    const { left, elapsed } = face().dataset;
    zero = Date.now() + 1000 * (left ?? -elapsed);
    show();
  }

  function show() {
    const left = (zero - Date.now()) / 1000;
    const timed = "left" in face().dataset;
    const text = format(Math.max(0, timed ? Math.ceil(left) : Math.floor(-left)));
    if (face().textContent !== text) face().textContent = text;
    if (timed && left <= HURRY_SECONDS && !hurried) {
      hurried = true;
      onHurry(Math.ceil(left));
    }
    return timed && left < -GRACE_SECONDS;
  }

  set();
  const ticking = setInterval(() => show() && onExpiry(), 200);
  return { set, stop: () => clearInterval(ticking) };
}
