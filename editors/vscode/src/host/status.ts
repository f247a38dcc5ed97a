import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { Result } from "../shared/protocol";
import type { Focus } from "./focus";

const icons: Record<Result["status"], string> = {
  minimal: "pass",
  consistent: "circle-large",
  none: "circle-slash",
  unknown: "question",
  wrong: "error",
};

/** Shows the current result in the status bar. */
export function showStatus(focus: Focus): Disposable {
  const item = window.createStatusBarItem("nfa.status", StatusBarAlignment.Left);
  item.name = "NFA";
  item.command = "nfa.showAutomaton";
  return Disposable.from(
    item,
    focus.onChange(() => {
      const { result } = focus;
      if (!result) return item.hide();
      const icon = result.running ? "sync~spin" : result.stale ? "history" : icons[result.status];
      const needsCare = !result.running && (result.clingoMissing || result.status === "wrong");
      item.text = `$(${icon}) ${result.summary}`;
      item.tooltip = result.message ?? "Show the automaton";
      item.backgroundColor = needsCare ? new ThemeColor("statusBarItem.warningBackground") : undefined;
      item.show();
    }),
  );
}
