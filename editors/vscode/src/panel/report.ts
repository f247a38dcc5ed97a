// All that the panel says in words about a result.

import { type Markup, markup } from "../shared/markup";
import type { Changes, View } from "../shared/messages";
import type { Result } from "../shared/protocol";
import { element, fill, plural } from "./dom";

const welcome = markup`
  <h2>No sample here</h2>
  <p>Open a <code>.samples</code> file. An encoding shows the automaton of an open sample that names it with <code>@encoding</code>.</p>
  <button data-action="newSample">New sample</button>`;

export function showReport(view?: View): void {
  element("header").hidden = !view;
  element("footer").hidden = !view?.result.dot;
  element("changes").hidden = !view?.changes;
  fill(element("empty"), view ? absence(view) : welcome);
  if (!view) return;
  const { result, name, changes } = view;
  document.body.dataset.status = result.running ? "running" : result.stale ? "stale" : result.status;
  document.body.classList.toggle("stale", result.stale);
  fill(element("summary"), markup`${result.summary}`);
  fill(element("source"), markup`${name} · ${result.encoding} encoding${result.dot && ` · ${plural(result.transitions.length, "transition")}`}`);
  fill(element("notice"), result.dot ? explanation(view) : markup``);
  fill(element("bounds"), bounds(result));
  if (changes) fill(element("counts"), counts(changes));
}

/** What stands in the place of a picture. */
function absence(view: View): Markup {
  const { result, drawing, failure } = view;
  if (drawing) return markup``;
  if (failure) return markup`<h2>No picture</h2><p>${failure}</p><button data-action="export">Export…</button>`;
  if (result.running) return markup`<p>Looking for an automaton…</p>`;
  return markup`<h2>No automaton</h2>${explanation(view)}`;
}

function explanation({ result, trusted }: View): Markup {
  if (result.running) return markup``;
  if (result.stale) return markup`<p>The sample or its encoding has changed. Save to learn again.</p>`;
  if (!result.message) return markup``;
  return markup`<p class="message">${result.message}</p>${[
    !trusted && markup`<button data-action="trust">Manage trust</button>`,
    result.clingoMissing && markup`<button data-action="settings">Set the clingo command</button>`,
  ]}`;
}

/** A scale of sizes: those ruled out, those still open, and the one found. */
function bounds({ status, running, stale, lowerBound, states }: Result): Markup {
  if (stale || !(running || status === "consistent")) return markup``;
  const size = Math.max(states, lowerBound + 1);
  const cell = (kind: string, from: number, to: number): Markup | false =>
    from <= to && markup`<rect class="${kind}" x="${(100 * (from - 1)) / size}%" width="${(100 * (to - from + 1)) / size}%"/>`;
  const key = (kind: string, from: number, to: number, meaning: string): Markup | false =>
    from <= to && markup`<span class="${kind}">${from < to ? `${from}–${to}` : from} ${meaning}</span>`;
  return markup`
    <svg aria-hidden="true">${[cell("refuted", 1, lowerBound - 1), cell("open", lowerBound, states ? states - 1 : size), states > 0 && cell("found", states, states)]}</svg>
    <p>${[
      key("refuted", 1, lowerBound - 1, "ruled out"),
      states > 0
        ? [key("open", lowerBound, states - 1, "open"), key("found", states, states, "found")]
        : key("open", lowerBound, lowerBound, "or more open"),
    ]}</p>`;
}

function counts({ added, removed, removedAreDrawn }: Changes): Markup {
  return markup`${[
    added > 0 && markup`<span class="good">+ ${plural(added, "transition")}</span>`,
    removed > 0 && markup`<span class="bad">− ${plural(removed, "transition")}${!removedAreDrawn && " (not drawn)"}</span>`,
    added + removed === 0 && "The final states have changed",
  ]}`;
}
