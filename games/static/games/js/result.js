// News is morphed into a result, which keeps the focus and a press in progress. What the player has
// unfolded stays open too, though the server always sends it shut.

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";
