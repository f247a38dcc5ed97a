import { Disposable, Uri, commands, window, workspace } from "vscode";
import { sampleLanguage } from "./documents";
import { messageOf } from "./errors";
import { exportAutomaton } from "./export";
import type { Services } from "./services";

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
    commands.registerCommand("nfa.newSample", async () => {
      const document = await workspace.openTextDocument({ language: sampleLanguage, content: firstSample });
      await window.showTextDocument(document, window.visibleTextEditors[0]?.viewColumn);
    }),
  );
}

/** Runs a command of the server's. Lenses and actions give its arguments; the palette and menus give no URI as text. */
export async function runServerCommand(command: string, args: unknown[], services: Services): Promise<unknown> {
  const { server, focus } = services;
  try {
    if (typeof args[0] !== "string") {
      if (command === "nfa.cancel") return await server.execute(command);
      if (!focus.document) throw new Error("Open a .samples file or an encoding first.");
      args = [focus.document.uri.toString()];
    }
    if (command === "nfa.export" && args.length === 1) return await exportAutomaton(Uri.parse(String(args[0])), services);
    return await server.execute(command, ...args);
  } catch (error) {
    void window.showErrorMessage(messageOf(error));
    return undefined;
  }
}
