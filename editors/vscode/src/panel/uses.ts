// The list of the words that use a transition.

import type { Drawing } from "../shared/drawing";
import { markup } from "../shared/markup";
import { describe } from "../shared/picture";
import type { Result, Word, Words } from "../shared/protocol";
import { element, fill, onClick, plural, send } from "./dom";

type Edge = Drawing["edges"][number];

const drawer = element("uses");
let selected: { edge: Edge; part: SVGElement } | undefined;
let listed: Word[] = [];
let source = "";

/** Closes the list once the words in it may have moved, or belong to another sample. */
export function expireUses(result?: Result): void {
  const next = JSON.stringify([result?.uri, result?.version, result?.stale]);
  if (next !== source) closeUses();
  source = next;
}

export function askForUses(edge: Edge, part: SVGElement): void {
  closeUses();
  selected = { edge, part };
  part.classList.add("selected");
  send({ type: "words", from: edge.from, to: edge.to });
}

export function showUses(from: number, to: number, { words, total }: Words): void {
  if (selected?.edge.from !== from || selected.edge.to !== to) return;
  listed = words;
  const count = total === 0 ? "Used by no positive word" : `Used by ${plural(total, "positive word")}`;
  const items = words.map(({ text }, i) => markup`<li><button data-word="${i}">${text}</button></li>`);
  element("transition").textContent = describe(selected.edge);
  fill(element("words"), markup`${items}`);
  fill(element("total"), markup`${count}${total > words.length && ` (the first ${words.length} are listed)`}`);
  drawer.hidden = false;
  drawer.focus();
}

export function closeUses(): void {
  if (drawer.contains(document.activeElement)) selected?.part.focus();
  selected?.part.classList.remove("selected");
  selected = undefined;
  drawer.hidden = true;
}

onClick("word", (index) => {
  const word = listed[Number(index)];
  if (word) send({ type: "reveal", word });
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeUses();
});
