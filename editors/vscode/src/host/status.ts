import { Disposable, StatusBarAlignment, ThemeColor, commands, window } from "vscode";
import type { Result } from "../shared/protocol";
import type { Focus } from "./focus";

const icons: Record<Result["status"], string> = {
  minimal: "pass",
  consistent: "circle-large",
  none: "circle-slash",
  unknown: "question",
  wrong: "error",
};

function iconOf({ status, goal, note, unsound }: Result): string {
  if (note || (unsound && status !== "wrong")) return "warning";
  return goal === "likeliest" && status === "consistent" ? "lightbulb" : icons[status];
}

/** Shows the current result in the status bar. */
export function showStatus(focus: Focus): Disposable {
  const item = window.createStatusBarItem("nfa.status", StatusBarAlignment.Left);
  item.name = "NFA";
  item.command = "nfa.showAutomaton";
  return Disposable.from(
    item,
    focus.onChange(() => {
      const { result } = focus;
      // A clingo program that is no encoding has none, and its title bar lacks Verify and Compare.
      void commands.executeCommand("setContext", "nfa.hasResult", result !== undefined);
      if (!result) return item.hide();
      const icon = result.running ? "sync~spin" : result.blocked ? "error" : result.stale ? "history" : iconOf(result);
      const needsCare = !result.running && (result.clingoMissing || result.unsound || result.status === "wrong");
      item.text = `$(${icon}) ${result.summary}`;
      item.tooltip = result.message ?? result.note ?? "Show the automaton";
      item.backgroundColor = needsCare ? new ThemeColor("statusBarItem.warningBackground") : undefined;
      item.show();
    }),
  );
}
