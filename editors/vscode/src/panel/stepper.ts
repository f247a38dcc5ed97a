// The word box, and the tape that steps through a word.

import { spell } from "../shared/drawing";
import { marksOf } from "../shared/marks";
import { type Markup, markup } from "../shared/markup";
import type { Run } from "../shared/protocol";
import { followMarks, showMarks } from "./canvas";
import { element, fill, find, onClick, send } from "./dom";

/** How many symbols the tape has on each side of the current one. */
const symbolsEachSide = 100;

const box = find("#word", HTMLInputElement);
let run: Run | undefined;
/** How many symbols of the word have been read. */
let steps = 0;

export function showRun(next: Run | undefined, typed: boolean, error?: string): void {
  // While the box has the focus, an answer about the cursor is older than what is being typed.
  const boxHasFocus = document.hasFocus() && document.activeElement === box;
  if (!typed && !boxHasFocus) box.value = "";
  if (JSON.stringify(next) !== JSON.stringify(run)) steps = next?.word.length ?? 0;
  run = next;
  box.ariaInvalid = String(error !== undefined);
  render(error);
}

function render(error?: string): void {
  showMarks(run ? marksOf(run, steps) : undefined);
  fill(element("tape"), run ? tape(run) : markup``);
  fill(element("verdict"), run ? verdict(run) : hint(error));
  element("tape").querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
  for (const button of document.querySelectorAll<HTMLElement>("[data-go]")) {
    button.ariaDisabled = String(target(button.dataset.go) === steps);
  }
}

function tape({ word, symbols, path }: Run): Markup {
  if (word.length === 0) return markup`<span class="read">ε</span>`;
  const start = Math.max(0, steps - symbolsEachSide);
  const cells = word.slice(start, steps + symbolsEachSide).map((symbol, i) => {
    const step = start + i + 1;
    const classes = [step <= steps && "read ", step === steps && "current ", step >= path.length && "stuck"];
    const read = symbols?.[step - 1] ?? symbol;
    const itsClass = read !== symbol && markup`<small>${read}</small>`;
    return markup`<span class="${classes}" data-step="${step}">${spell(symbol)}${itsClass}</span>`;
  });
  return markup`${start > 0 && "…"}${cells}${steps + symbolsEachSide < word.length && "…"}`;
}

function verdict({ word, accepted, path, reached }: Run): Markup {
  const states = (reached[steps] ?? []).map((state) => `q${state}`).join(", ");
  const stuck = word[path.length - 1];
  const where = states || stuck === undefined ? `in ${states}` : `stuck in q${path.at(-1) ?? 0} on ${spell(stuck)}`;
  if (steps < word.length) return markup`<b>${steps} of ${word.length}</b> ${where}`;
  return accepted ? markup`<b class="good">accepted</b> ${where}` : markup`<b class="bad">rejected</b> ${where}`;
}

function hint(error?: string): Markup {
  return error ? markup`<span class="bad">${error}</span>` : markup`The word under the cursor lights up its path.`;
}

/** Returns the step that a move, such as "back", leads to. */
function target(move = ""): number {
  const end = run?.word.length ?? 0;
  const targets: Record<string, number> = { first: 0, back: steps - 1, forward: steps + 1, last: end };
  return Math.max(0, Math.min(end, targets[move] ?? steps));
}

function go(step: number): void {
  if (!run) return;
  steps = step;
  render();
  followMarks();
}

onClick("go", (move) => go(target(move)));
onClick("step", (step) => go(Number(step)));
box.addEventListener("input", () => send({ type: "word", text: box.value }));
box.addEventListener("keydown", (event) => {
  const moves: Record<string, string> = {
    ArrowUp: "back",
    ArrowDown: "forward",
    Enter: steps === run?.word.length ? "first" : "forward",
  };
  if (!(event.key in moves) || event.isComposing) return;
  event.preventDefault();
  go(target(moves[event.key]));
});
