// Pan and zoom. A picture is fitted to the panel until the user moves it. From then on it stays where it was put.

import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Drawing, Point } from "../shared/drawing";
import { find, onClick } from "./dom";
import { onOverview, showOverview } from "./overview";

/** Above and below, the padding keeps a picture clear of the cards. */
const padding = { x: 32, y: 80 };
const largestFit = 1.7;
/** A picture that would have to shrink further is shown in part, at the readable scale. */
const smallestFit = 0.45;
const readableScale = 0.8;
const smallestScale = 0.02;
const largestScale = 8;
/** A point nearer than this to the panel's edge counts as out of sight. */
const edgeMargin = 40;
const zoomStep = 1.3;
const panStep = 40;

const canvas = find("#canvas", SVGSVGElement);
const world = find("#world", SVGGElement);
const selection = select(canvas);

/** Where the user has put each sample's picture. */
const chosen = new Map<string, ZoomTransform | "whole">();
let shown = { uri: "", width: 1, height: 1 };
/** The point that a picture which is shown in part keeps in sight. */
let anchor: Point = [0, 0];
/** The present move is the panel's own, and not the user's. */
let fitting = false;

const behavior = zoom<SVGSVGElement, unknown>()
  .scaleExtent([smallestScale, largestScale])
  .clickDistance(4)
  .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
    world.setAttribute("transform", transform.toString());
    world.style.setProperty("--zoom", transform.k.toFixed(2));
    if (!fitting) chosen.set(shown.uri, transform);
    showOverview(shown, inSight());
  });

export function placeDrawing(uri: string, { width, height, states }: Drawing): void {
  const isNew = uri !== shown.uri || width !== shown.width || height !== shown.height;
  if (isNew) anchor = states.find(({ id }) => id === 0)?.center ?? [0, 0];
  shown = { uri, width, height };
  place();
}

/** Brings a point of the picture into sight, unless the user has placed the picture. */
export function keepInSight([x, y]: Point): void {
  const { left, top, right, bottom } = inSight();
  const fitsAcross = left + edgeMargin < x && x < right - edgeMargin;
  const fitsDown = top + edgeMargin < y && y < bottom - edgeMargin;
  if (fitsAcross && fitsDown) return;
  anchor = [x, y];
  place();
}

function inSight(): DOMRect {
  const { width, height } = canvas.getBoundingClientRect();
  const { x, y, k } = zoomTransform(canvas);
  return new DOMRect(-x / k, -y / k, width / k, height / k);
}

function place(): void {
  const choice = chosen.get(shown.uri);
  fitting = true;
  behavior.transform(selection, typeof choice === "object" ? choice : fitted(choice === "whole"));
  fitting = false;
}

function fitted(whole: boolean): ZoomTransform {
  const { width, height } = canvas.getBoundingClientRect();
  const fit = Math.min(largestFit, (width - padding.x) / shown.width, (height - padding.y) / shown.height);
  const showsAll = whole || fit >= smallestFit;
  const scale = showsAll ? Math.max(smallestScale, fit) : readableScale;
  /** Centres the picture along one axis. If it is too long, centres the anchor, but leaves no empty space at an end. */
  const offset = (room: number, length: number, point: number, gap: number): number => {
    const spare = room - gap - length * scale;
    if (spare >= 0) return (gap + spare) / 2;
    const anchorCentred = (room - gap) / 2 - point * scale;
    return gap / 2 + Math.min(0, Math.max(spare, anchorCentred));
  };
  return zoomIdentity
    .translate(offset(width, shown.width, anchor[0], padding.x), offset(height, shown.height, anchor[1], padding.y))
    .scale(scale);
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
    chosen.set(shown.uri, "whole");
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
onOverview(([x, y]) => behavior.translateTo(selection, x, y));
onClick("zoom", (name) => zooms[name]?.());
canvas.addEventListener("keydown", (event) => {
  const act = keys[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
