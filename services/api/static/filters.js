// Offers choices as the user types in a filter, and keeps the form true to the address.

for (const form of document.querySelectorAll("form.filters")) {
  const PAUSE_MS = 120;
  let timer;

  async function offer(input) {
    const typed = input.value;
    const response = await fetch(`/api/v1/choices?${new URLSearchParams({ filter: input.name, text: typed })}`);
    const { items = [] } = await response.json();
    if (input === document.activeElement && input.value === typed) {
      input.list.replaceChildren(...items.map((item) => new Option(item, item)));
    }
  }

  function offerSoon({ type, target }) {
    if (!target.list) return;
    if (type === "focusin") target.list.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(() => offer(target).catch(() => target.list.replaceChildren()), PAUSE_MS);
  }

  form.addEventListener("focusin", offerSoon);
  form.addEventListener("input", offerSoon);

  for (const list of form.querySelectorAll(".several details")) {
    const summarise = () => {
      const ticked = [...list.querySelectorAll("label:has(:checked)")].map((label) => label.textContent);
      list.querySelector("summary").textContent = ticked.join(", ") || "Any";
    };
    list.addEventListener("change", summarise);
    list.addEventListener("keydown", ({ key }) => key === "Escape" && list.querySelector("summary").click());
    document.addEventListener("click", ({ target }) => list.contains(target) || (list.open = false));
    form.addEventListener("reset", () => setTimeout(summarise));
  }

  // After Back, the fields would hold what was typed for the next page.
  addEventListener("pageshow", ({ persisted }) => persisted && form.reset());
}
