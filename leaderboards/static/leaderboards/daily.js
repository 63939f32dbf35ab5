// The button that copies a daily result. Without JavaScript it stays hidden, and the text remains.
const button = document.getElementById("copy-result");
const text = document.getElementById("share-text");
const note = document.getElementById("copy-note");

button.hidden = false;
button.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(text.textContent);
    note.textContent = "Copied.";
  } catch {
    // A site on plain HTTP has no clipboard.
    getSelection().selectAllChildren(text);
    note.textContent = "Selected. Copy it with your keyboard or menu.";
  }
});
