"use strict";
const byId = (id) => document.getElementById(id);
const picture = byId("picture"), card = byId("card");

// The camera is the point of the picture at the top left, and the pixels to each of its units.
const camera = { x: 0, y: 0, zoom: 1, moved: false };

function size() {
  const svg = picture.firstElementChild;
  return { width: Number(svg?.getAttribute("width") ?? 1), height: Number(svg?.getAttribute("height") ?? 1) };
}

function fittingZoom() {
  const { width, height } = size();
  return Math.min(picture.clientWidth / width, picture.clientHeight / height, 1) || 1;
}

// show keeps half of the view on the picture, so that it cannot be lost.
function show() {
  const { width, height } = size(), w = picture.clientWidth / camera.zoom, h = picture.clientHeight / camera.zoom;
  camera.x = Math.min(Math.max(camera.x, -w / 2), width - w / 2);
  camera.y = Math.min(Math.max(camera.y, -h / 2), height - h / 2);
  picture.firstElementChild?.setAttribute("viewBox", `${camera.x} ${camera.y} ${w} ${h}`);
}

function fit() {
  camera.zoom = fittingZoom();
  camera.x = (size().width - picture.clientWidth / camera.zoom) / 2;
  camera.y = (size().height - picture.clientHeight / camera.zoom) / 2;
  show();
}

// redraw starts with all of the picture if that can be read, and else with its top left corner.
function redraw() {
  const readable = 0.6;
  if (camera.moved) return show();
  if (fittingZoom() >= readable) return fit();
  Object.assign(camera, { x: Math.min(size().width - picture.clientWidth / readable, 0) / 2, y: 0, zoom: readable });
  show();
}

function showAll() {
  camera.moved = true;
  fit();
}

function pan(dx, dy) {
  camera.x -= dx / camera.zoom;
  camera.y -= dy / camera.zoom;
  camera.moved = true;
  show();
}

function zoom(factor, at = { x: picture.clientWidth / 2, y: picture.clientHeight / 2 }) {
  const before = camera.zoom;
  camera.zoom = Math.min(Math.max(before * factor, fittingZoom() / 2), 4);
  const shift = 1 - camera.zoom / before;
  pan(at.x * shift, at.y * shift);
}

function placeOf(event) {
  const frame = picture.getBoundingClientRect();
  return { x: event.clientX - frame.left, y: event.clientY - frame.top };
}

// describe shows the list's entry for the node at a place, and with it what a fold hides.
function describe(at) {
  const x = camera.x + at.x / camera.zoom, y = camera.y + at.y / camera.zoom;
  const entry = [...byId("list").querySelectorAll("[data-box]")].find((li) => {
    const [left, top, right, bottom] = li.dataset.box.split(" ").map(Number);
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  card.hidden = !entry;
  const parts = entry ? [...entry.children].slice(0, "folded" in entry.dataset ? 2 : 1) : [];
  card.replaceChildren(...parts.map((part) => part.cloneNode(true)));
}

const pointers = new Map();
let travelled = 0;

picture.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, placeOf(event));
  picture.setPointerCapture(event.pointerId);
});
picture.addEventListener("pointermove", (event) => {
  const from = pointers.get(event.pointerId), to = placeOf(event);
  if (!from) return;
  const other = [...pointers.values()].find((pointer) => pointer !== from);
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  pointers.set(event.pointerId, to);
  travelled += distance(from, to);
  pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  if (other) zoom(distance(to, other) / Math.max(distance(from, other), 1), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
});
picture.addEventListener("pointerup", (event) => {
  if (pointers.delete(event.pointerId) && travelled < 8) describe(placeOf(event));
});
picture.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
picture.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), placeOf(event));
}, { passive: false });

const keys = {
  ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0), ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60),
  "+": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: showAll, Escape: () => { card.hidden = true; },
};
picture.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});
byId("in").addEventListener("click", keys["+"]);
byId("out").addEventListener("click", keys["-"]);
byId("fit").addEventListener("click", showAll);

// Without a script the picture scrolls.
picture.classList.add("movable");
byId("tools").hidden = false;
new ResizeObserver(redraw).observe(picture);
