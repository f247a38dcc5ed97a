import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Disposable, Position, Uri, commands, window, workspace } from "vscode";
import { isAttached, sampleLanguage } from "./documents";
import { showFailure } from "./errors";
import { exportAutomaton } from "./export";
import type { Services } from "./services";
import { activeUnattachedDocument } from "./words";

const firstSample = `# Words that end in ab. Add one of your own, then run "NFA: Learn" or save.
+ ab
+ aab
+ bab
+ abab
+ bbab
- ε
- a
- b
- ba
- bb
- aba
- abb
? baab
`;

/** Registers the commands that the server does not have. The language client registers those that it has. */
export function registerCommands({ server }: Services): Disposable {
  return Disposable.from(
    commands.registerCommand("nfa.restart", () => server.restart()),
    commands.registerCommand("nfa.newSample", newSample),
  );
}

/** Opens an unsaved sample under a free name. Without a name, VS Code would derive one from the first line. */
async function newSample(): Promise<void> {
  const folder = workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const isTaken = (path: string): boolean =>
    existsSync(path) || workspace.textDocuments.some(({ uri }) => uri.fsPath === path);
  let path = join(folder, "words.samples");
  for (let n = 2; isTaken(path); n++) path = join(folder, `words-${n}.samples`);
  const document = await workspace.openTextDocument(Uri.file(path).with({ scheme: "untitled" }));
  const editor = await window.showTextDocument(document, window.visibleTextEditors[0]?.viewColumn);
  await editor.edit((edit) => edit.insert(new Position(0, 0), firstSample));
  await commands.executeCommand("nfa.learn", document.uri.toString());
}

const commandsWithoutFile = ["nfa.cancel", "nfa.installClingo"];

/** Runs one of the server's commands. Lenses and code actions give the arguments, and the palette gives none. */
export async function runServerCommand(command: string, args: unknown[], services: Services): Promise<unknown> {
  const [uri, ...rest] = args;
  try {
    if (typeof uri === "string") return await runOnFile(command, uri, rest, services);
    return await runFromPalette(command, services);
  } catch (error) {
    showFailure(error);
    return undefined;
  } finally {
    // A command may have given the encoding another current sample.
    services.focus.refresh();
  }
}

/** Runs a command on the file that the user is working in. */
async function runFromPalette(command: string, services: Services): Promise<unknown> {
  const { server, focus, wordFiles } = services;
  if (commandsWithoutFile.includes(command)) return server.execute(command);
  const unattached = activeUnattachedDocument();
  if (command === "nfa.learn" && unattached) {
    const wasAdded = await wordFiles.add(unattached);
    return wasAdded && server.execute(command, unattached.uri.toString());
  }
  const uri = focus.document?.uri.toString();
  if (!uri) throw new Error("Open a file of words or a clingo program first.");
  if (command === "nfa.pin") {
    const choice = await pickSample();
    return choice && server.execute(command, uri, ...choice.args);
  }
  return runOnFile(command, uri, [], services);
}

function runOnFile(command: string, uri: string, args: unknown[], services: Services): Promise<unknown> {
  if (command === "nfa.export") {
    const [format, options] = args as [string?, { determinize?: boolean }?];
    if (!format) return exportAutomaton(Uri.parse(uri), services, options?.determinize);
  }
  return services.server.execute(command, uri, ...args);
}

function pickSample(): Thenable<{ args: string[] } | undefined> {
  const samples = workspace.textDocuments
    .filter((document) => isAttached(document) && document.languageId === sampleLanguage)
    .map(({ uri }) => ({ label: workspace.asRelativePath(uri), args: [uri.toString()] }));
  const none = { label: "None", description: "follow the sample last opened or saved", args: [] };
  return window.showQuickPick([...samples, none], { title: "Pin an open sample that uses this encoding" });
}
