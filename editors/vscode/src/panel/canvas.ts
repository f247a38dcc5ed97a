// The picture, and the marks on it.

import { type Marks, edgeKey } from "../shared/marks";
import { markup } from "../shared/markup";
import type { View } from "../shared/messages";
import { describe, picture } from "../shared/picture";
import { element, fill, find } from "./dom";
import { askForUses, closeUses } from "./uses";
import { bringIntoView, keepInSight, placeDrawing } from "./viewport";

const whole = find("#whole", SVGGElement);

/** Shows a view's drawing, and returns whether the picture has changed. */
export function showPicture(view?: View): boolean {
  const drawing = view?.drawing;
  find("#canvas", SVGSVGElement).classList.toggle("blank", !drawing);
  element("zoom").hidden = !drawing;
  if (drawing) placeDrawing(view.result.uri, drawing);
  const hasChanged = fill(whole, drawing ? picture(drawing) : markup``);
  if (!hasChanged) return false;
  closeUses();
  for (const edge of drawing?.edges.filter(({ change }) => change !== "removed") ?? []) {
    const part = find(`.edge[data-key="${edgeKey(edge.from, edge.to)}"]`, SVGGElement);
    part.role = "button";
    part.ariaLabel = describe(edge);
    part.tabIndex = 0;
    part.addEventListener("focus", () => bringIntoView(part));
    part.addEventListener("click", () => askForUses(edge, part));
    part.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" || key === " ") askForUses(edge, part);
    });
  }
  return true;
}

export function showMarks(marks: Marks = new Map()): void {
  whole.firstElementChild?.classList.toggle("traced", marks.size > 0);
  for (const part of whole.querySelectorAll<SVGElement>("[data-key]")) {
    const mark = marks.get(part.dataset.key ?? "");
    if (mark) part.dataset.mark = mark;
    else delete part.dataset.mark;
  }
  const place = currentState()?.transform.baseVal.getItem(0).matrix;
  if (place) keepInSight([place.e, place.f]);
}

function currentState(): SVGGElement | null {
  return whole.querySelector('.state:is([data-mark="current"], [data-mark="rejected"])');
}

/** Pans to the state that the run has reached, if that is out of sight. */
export function followMarks(): void {
  const state = currentState();
  if (state) bringIntoView(state);
}
