import { type Disposable, ViewColumn, type WebviewPanel, window } from "vscode";
import { type Markup, markup } from "../shared/markup";
import type { Comparison } from "../shared/protocol";
import { dataUri } from "./image";
import { page, pageFolder } from "./page";
import type { Server } from "./server";

/** Shows each comparison of encodings in one page, which runs no script. */
export function showComparisons(server: Server): Disposable {
  let panel: WebviewPanel | undefined;
  return server.onComparison((comparison) => {
    if (!panel) {
      // It shares the automaton's group, since a third one would be too narrow for the tables.
      panel = window.createWebviewPanel("nfa.comparison", "Comparison", ViewColumn.Two, {
        localResourceRoots: [pageFolder],
      });
      panel.onDidDispose(() => (panel = undefined));
    }
    panel.webview.html = page(panel.webview, { style: "comparison.css" }, report(comparison));
    panel.reveal(undefined, !comparison.running);
  });
}

function report(comparison: Comparison): Markup {
  const { title, verdict, totals, notes, plot, running } = comparison;
  if (running) return markup`<h1>${title}</h1><p>Comparing… The status bar shows the progress.</p>`;
  return markup`
    <h1>Comparison</h1>
    <p class="verdict">${verdict}</p>
    ${plot && markup`<img alt="A chart of the times, which the tables below have in figures" src="${dataUri(plot)}">`}
    ${table("totals", totals)}
    ${notes.map((note) => markup`<p>${note}</p>`)}
    ${table("runs", comparison)}`;
}

/** Returns a table that scrolls by itself where the page is too narrow for it. */
function table(kind: "totals" | "runs", { title, columns, rows }: Comparison["totals"]): Markup {
  if (rows.length === 0) return markup``;
  return markup`
    <h2 id="${kind}">${title}</h2>
    <div class="${kind}" role="region" aria-labelledby="${kind}" tabindex="0">
      <table>
        <thead><tr>${columns.map((column) => markup`<th scope="col">${column}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </div>`;
}
