// Marks on Now the stories that have begun or grown, each until it is read. The browser keeps this memory.

{
  const MOST_REMEMBERED = 500;
  const recall = (name) => JSON.parse(localStorage.getItem(`eventmill.${name}`));
  const keep = (name, value) => localStorage.setItem(`eventmill.${name}`, JSON.stringify(value));

  // How far each language's stories had come at the last visit. A story that began later is new.
  let lastVisit = recall("versions");

  // Changes what is known of each story: its version and its size when it was read, or first shown.
  function remember(change) {
    const known = new Map(recall("stories"));
    change(known);
    keep("stories", [...known].slice(-MOST_REMEMBERED));
  }

  function note(known, story, state) {
    known.delete(story); // So that it goes to the end, and is forgotten last.
    known.set(story, state);
  }

  const asShown = ({ dataset: { version, documents } }) => ({ version, documents });

  function markAll(live) {
    if (!live?.dataset.versions) return;
    const versions = JSON.parse(live.dataset.versions);
    lastVisit ??= versions;
    keep("versions", versions);
    remember((known) => {
      for (const card of live.querySelectorAll("[data-story]")) {
        const { story, language, began } = card.dataset;
        const isNew = Number(began) > (lastVisit[language] ?? 0);
        note(known, story, known.get(story) ?? (isNew ? { documents: 0 } : asShown(card)));
        mark(card, known.get(story));
      }
    });
    live.querySelector("#all-read").hidden = !live.querySelector(".badge.new");
  }

  function mark(card, { version, documents }) {
    const more = card.dataset.documents - documents;
    card.querySelector(".badge.new")?.remove();
    card.querySelector("h2 a").search = more > 0 && version ? `since=${version}` : "";
    if (more <= 0) return;
    const badge = Object.assign(document.createElement("span"), { className: "badge new" });
    badge.textContent = version ? `${more} new` : "New";
    card.querySelector(".facts").prepend(badge);
  }

  function markAsRead(elements) {
    remember((known) => elements.forEach((one) => note(known, one.dataset.read ?? one.dataset.story, asShown(one))));
    markAll(document.getElementById("live"));
  }

  markAsRead(document.querySelectorAll("[data-read]"));
  document.addEventListener("fresh", ({ detail }) => markAll(detail));
  document.addEventListener("click", ({ target }) => {
    if (target.id === "all-read") markAsRead(document.querySelectorAll("[data-story]"));
  });

  // After Back, the page is as it was left: with the marks of then, and with what was typed for the next page.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    markAll(document.getElementById("live"));
    document.querySelector("form.search")?.reset();
  });
}
