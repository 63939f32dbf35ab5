// The server takes two posts of one form for one press. After Back, a press is a new one.

let visit = null;

addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = performance.getEntriesByType("navigation");
  if (persisted || navigation?.type === "back_forward") visit = String(Math.random());
});

document.addEventListener("formdata", ({ target, formData }) => {
  if (visit && target.method === "post") formData.set("visit", visit);
}, true);
