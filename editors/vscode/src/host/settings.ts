import { commands, env, workspace } from "vscode";

/** The settings that decide what code runs. They are machine-scoped, and the server reads them only as it starts. */
export const startSettings = ["serverPath", "clingo", "allowScripts"];
/** The settings that the server takes while it runs. */
export const liveSettings = ["jobs", "timeLimit", "memoryLimit", "learnOn"];

export function readSettings(names: string[]): Record<string, unknown> {
  const section = workspace.getConfiguration("nfa");
  return Object.fromEntries(names.map((name) => [name, section.get(name)]));
}

/** Opens one of the start settings. In a remote window the page of the user's settings leaves those out. */
export function openSetting(name: string): void {
  const page = env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
  void commands.executeCommand(page, { query: `@id:nfa.${name}` });
}
