// Picks out each move on its board. The headings say the same in words.

const STOCK_ACTIONS = ["draw", "reset"];

for (const choice of document.querySelectorAll(".choice")) {
  const { from, onto } = choice.dataset;
  const find = (attribute, name) => choice.querySelector(`[data-${attribute}="${name}"]`);
  const pile = find("top", from);
  const card = pile ? [...pile.querySelectorAll("[data-card]")].at(-1) : find("card", from);
  card?.classList.add("moves-from");
  find("place", STOCK_ACTIONS.includes(from) ? "stock" : onto)?.classList.add("moves-onto");
}
