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

const briefMessageMs = 5000;

export function showBriefly(message: string): void {
  window.setStatusBarMessage(message, briefMessageMs);
}

function iconOf({ running, blocked, stale, status, goal, note, unsound }: Result): string {
  if (running) return "sync~spin";
  if (blocked) return "error";
  if (stale) return "history";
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
      // A clingo program that is not an encoding has no result. This hides Verify and Compare from its title bar.
      void commands.executeCommand("setContext", "nfa.hasResult", result !== undefined);
      if (!result) return item.hide();
      const needsAttention = !result.running && (result.clingoMissing || result.unsound || result.status === "wrong");
      item.text = `$(${iconOf(result)}) ${result.summary}`;
      item.tooltip = result.message ?? result.note ?? "Show the automaton";
      item.backgroundColor = needsAttention ? new ThemeColor("statusBarItem.warningBackground") : undefined;
      item.show();
    }),
  );
}
