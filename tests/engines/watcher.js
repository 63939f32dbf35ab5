// Runs before a page's own scripts, and reports what a console would show as an error.
{
  const report = (words) => {
    const request = new XMLHttpRequest();
    // Synchronous, so that the report arrives before the test moves on.
    request.open("POST", "/watcher/errors", false);
    request.send(`${words} (on ${location.pathname})`);
  };

  const onError = ({ message, filename, lineno, target }) =>
    report(message ? `${message} at ${filename}:${lineno}` : `Could not load ${target.src ?? target.href}`);
  addEventListener("error", onError, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => report(`Unhandled rejection: ${reason}`));
  addEventListener("securitypolicyviolation", (event) =>
    report(`${event.effectiveDirective} refused ${event.blockedURI} at ${event.sourceFile}`),
  );
  console.error = (...parts) => report(parts.join(" "));
}
