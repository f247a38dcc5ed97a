import { Disposable, TabInputWebview, ViewColumn, type WebviewPanel, commands, window, workspace } from "vscode";
import { sampleLanguage } from "./documents";
import { Panel } from "./panel";
import type { Services } from "./services";

const viewType = "nfa.automaton";

/** Keeps at most one automaton panel: opened on request, restored after a reload, or opened with the first sample. */
export function openPanels(services: Services): Disposable {
  let open: WebviewPanel | undefined;
  // After a reload, VS Code hands over a hidden panel only once it is shown. Until then, only its tab tells of it.
  let hasOpened = window.tabGroups.all.some(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(viewType)),
  );

  function register(panel: WebviewPanel): void {
    open?.dispose();
    open = panel;
    hasOpened = true;
    panel.onDidDispose(() => (open = undefined));
    new Panel(panel, services);
  }

  function show(preserveFocus: boolean): void {
    if (open) return open.reveal(undefined, preserveFocus);
    const place = { viewColumn: ViewColumn.Beside, preserveFocus };
    register(window.createWebviewPanel(viewType, "Automaton", place, { retainContextWhenHidden: true }));
  }

  return Disposable.from(
    commands.registerCommand("nfa.showAutomaton", () => show(false)),
    services.server.onReply(() => {
      if (!open?.visible) show(true);
    }),
    window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel) => Promise.resolve(register(panel)),
    }),
    services.focus.onChange(() => {
      const wanted = workspace.getConfiguration("nfa").get<boolean>("openPanel");
      if (wanted && !hasOpened && services.focus.document?.languageId === sampleLanguage) show(true);
    }),
  );
}
