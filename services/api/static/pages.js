// Keeps the live part of a page fresh, and marks what is new since the last visit.
// It polls, because a browser allows one server only six open connections across all its tabs.

const SEEN = "eventmill.seen";
const MOST_REMEMBERED = 500;
const PATIENCE_MS = 15_000;
const remembered = () => JSON.parse(localStorage.getItem(SEEN));
let lastVisit = remembered();

function markNews(live) {
  if (!("remember" in live.dataset)) return;
  const before = new Map(lastVisit);
  const seen = new Map(remembered());
  for (const card of live.querySelectorAll("[data-story]")) {
    const { story, version, documents } = card.dataset;
    if (lastVisit) mark(card, before.get(story));
    seen.delete(story); // So that it goes to the end, and is forgotten last.
    seen.set(story, { version, documents });
  }
  localStorage.setItem(SEEN, JSON.stringify([...seen].slice(-MOST_REMEMBERED)));
  lastVisit ??= remembered();
}

function mark(card, then) {
  const more = card.dataset.documents - (then?.documents ?? 0);
  if (more <= 0) return;
  const badge = Object.assign(document.createElement("span"), { className: "badge new" });
  badge.textContent = then ? `${more} new` : "New";
  card.querySelector(".facts").prepend(badge);
  if (then) card.querySelector("h2 a").search = `since=${then.version}`;
}

async function fetchFresh(live) {
  const response = await fetch(live.dataset.live, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const said = response.status === 401 ? "You have been signed out." : page.querySelector("main [role=alert]")?.textContent;
  return page.getElementById("live") ?? Promise.reject({ said });
}

// What cannot be brought up to date is marked so, and whatever is only true of a running server is hidden.
function markStale(trouble) {
  const notice = document.getElementById("stale");
  const text = trouble ? `${trouble.said ?? "The server does not answer."} What this page shows is out of date.` : "";
  if (notice.textContent !== text) notice.textContent = text;
  document.body.classList.toggle("stale", Boolean(trouble));
}

async function refresh(live) {
  const fresh = await fetchFresh(live);
  markStale(null);
  const focused = live.contains(document.activeElement) && document.activeElement;
  if (live.querySelector("input:focus, input:not(:placeholder-shown)") || !getSelection().isCollapsed) return;
  markNews(fresh);
  if (fresh.isEqualNode(live)) return;
  live.replaceWith(fresh);
  const same = (control) => control.tagName === focused.tagName && control.pathname === focused.pathname;
  if (focused) [...fresh.querySelectorAll("a, button")].find(same)?.focus({ preventScroll: true });
}

function keepFresh() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  const again = () => (document.hidden ? keepFresh() : refresh(live).catch(markStale).then(keepFresh));
  setTimeout(again, 1000 * (live.dataset.every ?? 3));
}

document.querySelectorAll("#live").forEach(markNews);
keepFresh();
