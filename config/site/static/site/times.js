// Upgrades <time datetime> elements, whose text is the site's own time until this runs.
//   data-local      shows the moment in the reader's time zone, in a style of the `moment` tag
//   data-countdown  counts down to it, then fires a bubbling "due" event. Its value is the server's
//                   time when the page was made, so that a device with a wrong clock counts truly.

const DATE = { day: "numeric", month: "short", year: "numeric" };
const SHORT = { ...DATE, hour: "2-digit", minute: "2-digit" };
const STYLES = {
  full: { ...SHORT, weekday: "short", timeZoneName: "short" },
  short: SHORT,
  date: DATE,
  month: { month: "long", year: "numeric" },
};
const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
const deadlines = new WeakMap();

function local(moment, style) {
  const options = { ...STYLES[style] };
  if (options.hour && moment.getFullYear() === new Date().getFullYear()) delete options.year;
  return moment.toLocaleString(document.documentElement.lang, options);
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
    element.textContent = local(new Date(element.dateTime), element.dataset.local);
    delete element.dataset.local;
  }
  tick();
}

upgrade();
setInterval(tick, 1000);
document.addEventListener("htmx:afterSwap", upgrade);
