// Makes each chart one stop for the Tab key, names what is pointed at, and zooms the map.

for (const chart of document.querySelectorAll(".series svg, .map")) {
  const links = [...chart.querySelectorAll("a")];
  const caption = chart.closest("section").querySelector(".pointed");
  const name = ({ target }) => (caption.textContent = target.closest("a")?.querySelector("title").textContent ?? "");
  const stopAt = (chosen) => links.forEach((link) => (link.tabIndex = link === chosen ? 0 : -1));
  stopAt(links[0]);
  chart.addEventListener("pointerover", name);
  chart.parentElement.addEventListener("focusin", name); // On the SVG itself, this would make it a stop too.
  chart.addEventListener("keydown", (event) => {
    const at = links.indexOf(event.target);
    const to = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: links.length - 1 };
    const next = !event.altKey && links[to[event.key]];
    if (!next) return;
    event.preventDefault();
    stopAt(next);
    next.focus();
  });
}

for (const map of document.querySelectorAll(".map")) {
  const MOST_ZOOM = 512;
  const DRAG_PIXELS = 4;
  const view = map.viewBox.baseVal;
  const whole = { x: view.x, y: view.y, width: view.width, height: view.height };
  const onMap = (x, y) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());
  const middle = () => ({ x: view.x + view.width / 2, y: view.y + view.height / 2 });
  let zoom = 1;
  let grabbed = null;
  let dragged = false;

  const zoomBy = (factor, fixed) => {
    const next = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
    const [x, y] = ["x", "y"].map((axis) => fixed[axis] - ((fixed[axis] - view[axis]) * zoom) / next);
    Object.assign(view, next === 1 ? whole : { x, y, width: whole.width / next, height: whole.height / next });
    zoom = next;
    map.style.setProperty("--zoom", zoom);
    map.classList.toggle("zoomed", zoom > 1);
  };
  const slide = (from, to) => Object.assign(view, { x: view.x + from.x - to.x, y: view.y + from.y - to.y });

  const buttons = map.parentElement.querySelector(".zoom");
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => target.dataset.zoom && zoomBy(target.dataset.zoom, middle()));
  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && zoom === 1) return; // Else the page could not be scrolled past the map.
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / 150), onMap(event.clientX, event.clientY));
  });
  map.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const factor = { "+": 2, "=": 2, "-": 0.5 }[key];
    if (factor && !ctrlKey && !metaKey) zoomBy(factor, middle());
    const box = (document.activeElement ?? target).getBoundingClientRect();
    if (zoom > 1 && key !== "Tab") slide(onMap(box.x + box.width / 2, box.y + box.height / 2), middle());
  });
  map.addEventListener("pointerdown", (event) => {
    grabbed = zoom > 1 ? { event, point: onMap(event.clientX, event.clientY) } : null;
    dragged = false;
  });
  map.addEventListener("pointermove", ({ buttons: pressed, clientX, clientY }) => {
    if (!grabbed || !pressed) return;
    dragged ||= Math.hypot(clientX - grabbed.event.clientX, clientY - grabbed.event.clientY) > DRAG_PIXELS;
    if (dragged) slide(grabbed.point, onMap(clientX, clientY));
  });
  map.addEventListener("dragstart", (event) => event.preventDefault());
  map.addEventListener("click", (event) => dragged && event.detail && event.preventDefault());
}
