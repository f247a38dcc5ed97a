// A small copy of a picture that does not fit into the panel, with a frame around the part in sight.

import type { Point } from "../shared/drawing";
import { element, find } from "./dom";

const room = { width: 360, height: 110 };
const primaryButton = 1;
const map = find("#map", SVGSVGElement);
const sight = find("#sight", SVGRectElement);

/** Both arguments are in the picture's own coordinates. */
export function showOverview({ width, height }: { width: number; height: number }, seen: DOMRect): void {
  const part = { x: Math.max(seen.left, 0), y: Math.max(seen.top, 0) };
  const size = { width: Math.min(seen.right, width) - part.x, height: Math.min(seen.bottom, height) - part.y };
  element("overview").hidden = size.width >= width && size.height >= height;
  map.setAttribute("viewBox", `0 0 ${width} ${height}`);
  map.setAttribute("width", `${Math.min(room.width, (room.height * width) / height)}`);
  for (const [name, value] of Object.entries({ ...part, ...size })) sight.setAttribute(name, `${Math.max(value, 0)}`);
}

/** Calls a handler with each point of the picture that is pressed or dragged to. */
export function onOverview(handler: (point: Point) => void): void {
  const report = ({ buttons, clientX, clientY }: PointerEvent): void => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM()?.inverse());
    if (buttons === primaryButton) handler([x, y]);
  };
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    report(event);
  });
  map.addEventListener("pointermove", (event) => map.hasPointerCapture(event.pointerId) && report(event));
}
