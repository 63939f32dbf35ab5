// A poll redraws part of a page, or reloads it. Whatever had the focus gets it back, wherever it has
// moved to. If it has gone, the focus goes to what held it, if that has an id and tabindex="-1".

const FOCUSABLE = "a[href], button, summary, input, select, textarea, [tabindex]";
const STORED = "focus";

const nameOf = (element) => `${element.tagName} ${element.id || element.getAttribute("href") || element.textContent}`;
const named = (name, within) => [...(within ?? document).querySelectorAll(FOCUSABLE)].filter((each) => nameOf(each) === name);

let before = null;

function note() {
  const element = document.activeElement;
  if (!element?.matches(FOCUSABLE)) return null;
  const name = nameOf(element);
  const holder = element.closest('[id][tabindex="-1"]');
  return { name, index: named(name, holder).indexOf(element), holder: holder?.id };
}

function restore(noted) {
  if (!noted || nameOf(document.activeElement) === noted.name) return;
  const holder = document.getElementById(noted.holder);
  // Within the holder, since the same link may have appeared further up the page.
  const alike = named(noted.name, holder);
  (alike[noted.index] ?? alike[0] ?? holder)?.focus({ preventScroll: true });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isRedrawn = detail.requestConfig?.verb === "get" && detail.target.contains(document.activeElement);
  before = isRedrawn && detail.shouldSwap ? note() : null;
});

document.addEventListener("htmx:afterSwap", () => {
  restore(before);
  before = null;
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Refresh")) history.replaceState({ [STORED]: note() }, "");
});

if (history.state?.[STORED]) {
  restore(history.state[STORED]);
  history.replaceState(null, "");
}
