// Pan and zoom. A picture is fitted to the panel until the user moves it; from then on it stays where it was put.

import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { find, onClick } from "./dom";

/** Above and below, the padding keeps a picture clear of the cards. */
const padding = { x: 32, y: 80 };
const largestFit = 1.7;
const zoomStep = 1.3;
const panStep = 40;

const canvas = find("#canvas", SVGSVGElement);
const world = find("#world", SVGGElement);
const selection = select(canvas);

/** Where the user has put each sample's picture. */
const chosen = new Map<string, ZoomTransform>();
let shown = { uri: "", width: 1, height: 1 };
let fitting = false;

const behavior = zoom<SVGSVGElement, unknown>()
  .scaleExtent([0.02, 8])
  .clickDistance(4)
  .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
    world.setAttribute("transform", transform.toString());
    world.style.setProperty("--zoom", transform.k.toFixed(2));
    if (!fitting) chosen.set(shown.uri, transform);
  });

export function frame(uri: string, width: number, height: number): void {
  shown = { uri, width, height };
  place();
}

function place(): void {
  fitting = true;
  behavior.transform(selection, chosen.get(shown.uri) ?? fitted());
  fitting = false;
}

function fitted(): ZoomTransform {
  const { width, height } = canvas.getBoundingClientRect();
  const scale = Math.max(
    0.02,
    Math.min(largestFit, (width - padding.x) / shown.width, (height - padding.y) / shown.height),
  );
  return zoomIdentity.translate((width - shown.width * scale) / 2, (height - shown.height * scale) / 2).scale(scale);
}

/** Pans to a part of the picture if it is out of sight. */
export function bringIntoView(part: Element): void {
  const room = canvas.getBoundingClientRect();
  const box = part.getBoundingClientRect();
  if (box.right > room.left && box.left < room.right && box.bottom > room.top && box.top < room.bottom) return;
  pan(room.x + room.width / 2 - (box.x + box.width / 2), room.y + room.height / 2 - (box.y + box.height / 2));
}

function pan(x: number, y: number): void {
  const { k } = zoomTransform(canvas);
  behavior.translateBy(selection, x / k, y / k);
}

const zooms: Record<string, () => void> = {
  in: () => behavior.scaleBy(selection, zoomStep),
  out: () => behavior.scaleBy(selection, 1 / zoomStep),
  fit: () => {
    chosen.delete(shown.uri);
    place();
  },
};

const keys: Record<string, (() => void) | undefined> = {
  ArrowLeft: () => pan(panStep, 0),
  ArrowRight: () => pan(-panStep, 0),
  ArrowUp: () => pan(0, panStep),
  ArrowDown: () => pan(0, -panStep),
  "+": zooms.in,
  "=": zooms.in,
  "-": zooms.out,
  "0": zooms.fit,
};

selection.call(behavior).on("dblclick.zoom", null);
new ResizeObserver(place).observe(find("main", HTMLElement));
onClick("zoom", (name) => zooms[name]?.());
canvas.addEventListener("keydown", (event) => {
  const act = keys[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
