// Upgrades <time datetime> elements, whose text is the site's own time until this runs.
//   data-local      shows the moment in the player's time zone
//   data-countdown  counts down to it, then fires a bubbling "due" event. Its value is the server's
//                   time when the page was made, so that a device with a wrong clock counts truly.

const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
const deadlines = new WeakMap();

function local(moment) {
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return moment.toLocaleString(document.documentElement.lang, {
    weekday: "short", day: "numeric", month: "short", year,
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
}

function span(seconds) {
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return "a moment";
  return UNITS.slice(first, first + 2).map(([name, size]) => {
    const count = Math.floor(seconds / size);
    seconds %= size;
    return `${count}\u00a0${name}`;
  }).join(" ");
}

function tick() {
  for (const element of document.querySelectorAll("time[data-countdown]")) {
    if (!deadlines.has(element)) {
      const wait = Date.parse(element.dateTime) - Date.parse(element.dataset.countdown);
      deadlines.set(element, Date.now() + wait);
    }
    const seconds = Math.ceil((deadlines.get(element) - Date.now()) / 1000);
    const text = span(seconds);
    if (element.textContent !== text) element.textContent = text;
    if (seconds <= 0) {
      delete element.dataset.countdown;
      element.dispatchEvent(new Event("due", { bubbles: true }));
    }
  }
}

function upgrade() {
  for (const element of document.querySelectorAll("time[data-local]")) {
    element.textContent = local(new Date(element.dateTime));
    delete element.dataset.local;
  }
  tick();
}

upgrade();
setInterval(tick, 1000);
document.addEventListener("htmx:afterSwap", upgrade);
