// Tells the page's scripts that the player prefers reduced motion. WebKit has no switch for that.
{
  const ask = matchMedia.bind(window);
  window.matchMedia = (query) => ask(query.replace("(prefers-reduced-motion: reduce)", "all"));
}
