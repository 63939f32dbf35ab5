// Picks out each move on its board. The headings say the same in words.

for (const choice of document.querySelectorAll(".choice")) {
  const { from, onto } = choice.dataset;
  const place = (name) => choice.querySelector(`[data-place="${name}"]`);
  (place(from) ?? choice.querySelector(`[data-card="${from}"]`))?.classList.add("moves-from");
  place(onto)?.classList.add("moves-onto");
}
