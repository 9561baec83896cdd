// Checks the size of an upload, and previews it whenever its files or its options change.

{
  const form = document.getElementById("upload");
  const shown = document.getElementById("preview");
  const button = form.querySelector("button");
  const say = (text) => shown.prepend(Object.assign(document.createElement("p"), { className: "notice", textContent: text }));
  let pending;

  async function preview() {
    pending = new AbortController();
    const response = await fetch("/uploads/preview", { method: "POST", body: new FormData(form), signal: pending.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) throw new Error(page.querySelector("main [role=alert]")?.textContent ?? "Reload the page.");
    const focused = shown.contains(document.activeElement) && document.activeElement.name;
    shown.replaceChildren(...page.body.children);
    if (!focused) return;
    form.elements[focused]?.closest("details").setAttribute("open", "");
    form.elements[focused]?.focus();
  }

  form.addEventListener("change", ({ target }) => {
    const input = form.elements.files;
    const size = [...input.files].reduce((sum, file) => sum + file.size + 2000, 0);
    pending?.abort();
    input.setCustomValidity(size > input.dataset.limit ? "Too large. Upload fewer at a time, or use eventmill run." : "");
    if (target === input) shown.replaceChildren();
    if (!input.files.length || !input.reportValidity()) return;
    if (target === input) say("Reading…");
    preview().catch((error) => error.name === "AbortError" || say(`There is no preview. ${error.message}`));
  });

  form.addEventListener("submit", () => (button.disabled = true));
  addEventListener("pageshow", ({ persisted }) => persisted && (button.disabled = false));
}
