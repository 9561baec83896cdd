// One key a decision: a letter presses the control whose `data-key` it is.

let isLeaving = false; // A second key would decide on the same event again.
addEventListener("pageshow", () => (isLeaving = false));

document.addEventListener("keydown", (event) => {
  const editor = event.target.closest("#turn details");
  if (event.key === "Escape" && editor) {
    editor.open = false;
    editor.querySelector("summary").focus();
  }
  if (isLeaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select, textarea")) return;
  const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  isLeaving = control.tagName !== "SUMMARY";
  control.click();
  if (control.parentElement.open) control.parentElement.querySelector("label input").focus();
});
