import { Disposable, TabInputWebview, ViewColumn, type WebviewPanel, commands, window, workspace } from "vscode";
import { sampleLanguage } from "./documents";
import { Panel } from "./panel";
import type { Services } from "./services";

const viewType = "nfa.automaton";

/** Keeps at most one automaton panel: opened on request, restored after a reload, or opened with the first sample. */
export function openPanels(services: Services): Disposable {
  let open: WebviewPanel | undefined;
  // A restored panel behind another tab has its tab, but reaches us only once it is shown.
  let hasOpened = window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(viewType)),
  );

  function adopt(panel: WebviewPanel): void {
    open?.dispose();
    open = panel;
    hasOpened = true;
    panel.onDidDispose(() => (open = undefined));
    new Panel(panel, services);
  }

  function show(preserveFocus: boolean): void {
    if (open) return open.reveal(undefined, preserveFocus);
    const place = { viewColumn: ViewColumn.Beside, preserveFocus };
    adopt(window.createWebviewPanel(viewType, "Automaton", place, { retainContextWhenHidden: true }));
  }

  return Disposable.from(
    commands.registerCommand("nfa.showAutomaton", () => show(false)),
    services.server.onReply(() => {
      if (!open?.visible) show(true);
    }),
    window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel) => Promise.resolve(adopt(panel)),
    }),
    services.focus.onChange(() => {
      const wanted = workspace.getConfiguration("nfa").get<boolean>("openPanel");
      if (wanted && !hasOpened && services.focus.document?.languageId === sampleLanguage) show(true);
    }),
  );
}
