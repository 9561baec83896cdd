// Keeps the live part of a page fresh. The event "fresh" lets other scripts change that part before it is shown.
// It polls, because a browser allows one server only six open connections across all its tabs.

const PATIENCE_MS = 15_000;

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
  if (live.querySelector("input:focus") || !getSelection().isCollapsed) return;
  document.dispatchEvent(new CustomEvent("fresh", { detail: fresh }));
  if (fresh.isEqualNode(live)) return;
  if ("wholePage" in live.dataset) return location.reload();
  live.replaceWith(fresh);
  const same = (control) => control.tagName === focused.tagName && control.pathname === focused.pathname && control.textContent === focused.textContent;
  if (focused) [...fresh.querySelectorAll("a, button")].find(same)?.focus({ preventScroll: true });
}

function keepFresh() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  const again = () => (document.hidden ? keepFresh() : refresh(live).catch(markStale).then(keepFresh));
  setTimeout(again, 1000 * (live.dataset.every ?? 3));
}

keepFresh();
