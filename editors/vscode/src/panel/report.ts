// The panel's texts about a result: its status, its bounds, and what stands in place of a missing picture.

import { type Markup, markup } from "../shared/markup";
import type { Changes, View } from "../shared/messages";
import type { Result } from "../shared/protocol";
import { element, fill, find, plural } from "./dom";

const welcome = markup`
  <h2>No sample here</h2>
  <p>Open a <code>.samples</code> file, or run <b>NFA: Learn</b> in a table or a log. An encoding shows the automaton of a sample that names it with <code>@encoding</code>.</p>
  <button data-action="newSample">New sample</button>`;

const sizesPastBound = 2;

export function showReport(view?: View): void {
  element("header").hidden = !view;
  element("footer").hidden = !view?.result.dot;
  element("changes").hidden = !view?.changes;
  fill(element("empty"), view ? placeholder(view) : welcome);
  element("sizes").hidden = !view;
  if (!view) return;
  const { result, name, changes } = view;
  document.body.dataset.status = displayStatus(result);
  document.body.classList.toggle("stale", result.stale);
  fill(element("summary"), markup`${result.summary}`);
  fill(element("source"), markup`${name} · ${details(result)}`);
  fill(element("notice"), result.dot ? explanation(view) : markup``);
  showBounds(result);
  showActions(view);
  if (changes) fill(element("counts"), counts(changes));
}

/** Returns the value of data-status, by which the style sheet colours the page. */
function displayStatus({ running, blocked, stale, status, goal, note, unsound }: Result): string {
  if (running) return "running";
  if (blocked) return "blocked";
  if (stale) return "stale";
  if (unsound) return "wrong";
  if (note) return "memorised";
  return status === "consistent" ? (goal ?? status) : status;
}

/** Enables the questions that can be asked. They stay enabled on an outdated result, since the server then learns first. */
function showActions({ result: { status, lowerBound, blocked, running }, inEncoding }: View): void {
  const fits = running || status === "minimal" || status === "consistent";
  const enabled = { why: !blocked && (lowerBound > 1 || status === "none"), enough: fits, settle: fits };
  for (const [question, isEnabled] of Object.entries(enabled)) {
    find(`[data-ask="${question}"]`, HTMLButtonElement).disabled = !isEnabled;
  }
  find('[data-action="verify"]', HTMLButtonElement).hidden = !inEncoding;
}

function details({ stale, blocked, running, encoding, dot, transitions }: Result): string {
  if (blocked && dot) return "the automaton from before the error";
  if (stale && !running) return "save to learn again";
  return `encoding ${encoding || "default"}${dot && ` · ${plural(transitions.length, "transition")}`}`;
}

/** What stands in the place of a picture. */
function placeholder(view: View): Markup {
  const { result, drawing, failure } = view;
  if (drawing) return markup``;
  if (failure) return markup`<h2>No picture</h2><p>${failure}</p><button data-action="export">Export…</button>`;
  if (result.running) return markup`<p>Looking for an automaton…</p>`;
  if (result.blocked) return markup`<h2>Nothing learned yet</h2>${explanation(view)}`;
  return markup`<h2>${result.status === "none" ? "No automaton" : "No result"}</h2>${explanation(view)}`;
}

function explanation({ result, trusted }: View): Markup {
  if (result.running) return markup``;
  const note = result.note && !result.blocked && markup`<p class="message note">${result.note}</p>`;
  if (!result.message) return markup`${note}`;
  return markup`<p class="message">${result.message}</p>${[
    note,
    !trusted && markup`<button data-action="trust">Manage trust</button>`,
    result.canInstall && markup`<button data-action="installClingo">Install clingo</button>`,
    result.clingoMissing && !result.canInstall && markup`<button data-action="settings">Set the clingo command</button>`,
  ]}`;
}

/** Shows a scale of sizes, with its key: those ruled out, those still open, and the one found. */
function showBounds({ status, running, stale, goal, lowerBound, states }: Result): void {
  // Without an automaton the scale has no upper end, so it shows a few sizes past the lower bound.
  const size = states || lowerBound + sizesPastBound;
  const seeksFewerStates = !stale && !goal && (running || status === "consistent");
  const parts = [
    { kind: "refuted", from: 1, to: lowerBound - 1, meaning: "ruled out" },
    { kind: "open", from: lowerBound, to: states ? states - 1 : size, meaning: states ? "open" : "or more open" },
    { kind: "found", from: Math.max(states, 1), to: states, meaning: "found" },
  ].filter(({ from, to }) => from <= to && seeksFewerStates);
  const bars = parts.map(
    ({ kind, from, to }) =>
      markup`<rect class="${kind}" x="${(100 * (from - 1)) / size}%" width="${(100 * (to - from + 1)) / size}%"/>`,
  );
  const keys = parts.map(
    ({ kind, from, to, meaning }) =>
      markup`<span class="${kind}">${from}${from < to && to < size && `–${to}`} ${meaning}</span>`,
  );
  fill(find("#bounds", SVGSVGElement), markup`${bars}`);
  fill(element("sizes"), markup`${keys}`);
}

function counts({ added, removed, removedAreDrawn }: Changes): Markup {
  return markup`${[
    added > 0 && markup`<span class="good">+ ${plural(added, "transition")}</span>`,
    removed > 0 &&
      markup`<span class="bad">− ${plural(removed, "transition")}${!removedAreDrawn && " (not drawn)"}</span>`,
    added + removed === 0 && "The final states have changed",
  ]}`;
}
