import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Disposable, Position, Uri, commands, window, workspace } from "vscode";
import { isOurs, sampleLanguage } from "./documents";
import { showFailure } from "./errors";
import { exportAutomaton } from "./export";
import type { Services } from "./services";
import { activeForeignDocument } from "./words";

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

/** Opens an unsaved sample that has its name already, as VS Code would make one of its first line. */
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

const needNoFile = ["nfa.cancel", "nfa.installClingo"];

/** Runs a command of the server's. Lenses and actions give its arguments; the palette gives none. */
export async function runServerCommand(command: string, args: unknown[], services: Services): Promise<unknown> {
  const { server, focus, wordFiles } = services;
  try {
    const fromPalette = typeof args[0] !== "string";
    if (fromPalette && needNoFile.includes(command)) return await server.execute(command);
    const foreign = fromPalette && command === "nfa.learn" && activeForeignDocument();
    if (foreign) return (await wordFiles.add(foreign)) && (await server.execute(command, foreign.uri.toString()));
    const uri = fromPalette ? focus.document?.uri.toString() : String(args[0]);
    const rest = fromPalette ? [] : args.slice(1);
    if (!uri) throw new Error("Open a file of words or a clingo program first.");
    if (command === "nfa.export" && !rest[0]) {
      const options = rest[1] as { determinize?: boolean } | undefined;
      return await exportAutomaton(Uri.parse(uri), services, options?.determinize);
    }
    if (command === "nfa.pin" && fromPalette) {
      const choice = await pickSample();
      return choice && (await server.execute(command, uri, ...choice.args));
    }
    return await server.execute(command, uri, ...rest);
  } catch (error) {
    showFailure(error);
    return undefined;
  } finally {
    // A command may have given the encoding another current sample.
    focus.refresh();
  }
}

function pickSample(): Thenable<{ args: string[] } | undefined> {
  const samples = workspace.textDocuments
    .filter((document) => isOurs(document) && document.languageId === sampleLanguage)
    .map(({ uri }) => ({ label: workspace.asRelativePath(uri), args: [uri.toString()] }));
  const none = { label: "None", description: "follow the sample last opened or saved", args: [] };
  return window.showQuickPick([...samples, none], { title: "Pin an open sample that uses this encoding" });
}
