// Says that a replay is too large before it is sent, so that nothing in the form is lost.

for (const field of document.querySelectorAll("[data-max-bytes]")) {
  field.addEventListener("input", () => {
    const { size } = field.files?.[0] ?? new Blob([field.value]);
    field.setCustomValidity(size > Number(field.dataset.maxBytes) ? field.dataset.tooLarge : "");
    field.reportValidity();
  });
}
