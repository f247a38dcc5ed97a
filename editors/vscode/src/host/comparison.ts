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
      panel = window.createWebviewPanel("nfa.comparison", "Comparison", ViewColumn.Beside, {
        localResourceRoots: [pageFolder],
      });
      panel.onDidDispose(() => (panel = undefined));
    }
    panel.webview.html = page(panel.webview, { style: "comparison.css" }, report(comparison));
    panel.reveal(undefined, !comparison.running);
  });
}

function report({ title, columns, rows, notes, plot, running }: Comparison): Markup {
  if (running) return markup`<h1>${title}</h1><p>Comparing… The status bar shows the progress.</p>`;
  return markup`
    <h1>${title}</h1>
    <table>
      <thead><tr>${columns.map((column) => markup`<th scope="col">${column}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
    ${notes.map((note) => markup`<p>${note}</p>`)}
    ${plot && markup`<img alt="Cactus plot: the samples that each encoding solves in a given time" src="${dataUri(plot)}">`}`;
}
