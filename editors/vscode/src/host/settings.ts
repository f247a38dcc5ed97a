import { commands, workspace } from "vscode";

/** The settings that decide what code runs. They are machine-scoped, and the server reads them only as it starts. */
export const startSettings = ["serverPath", "clingo", "allowScripts"];
export const liveSettings = ["jobs", "timeLimit", "memoryLimit", "learnOn"];

export function readSettings(names: string[]): Record<string, unknown> {
  const section = workspace.getConfiguration("nfa");
  return Object.fromEntries(names.map((name) => [name, section.get(name)]));
}

export function openSetting(name: string): void {
  void commands.executeCommand("workbench.action.openSettings", `@id:nfa.${name}`);
}
