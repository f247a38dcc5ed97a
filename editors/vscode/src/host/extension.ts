import type { ExtensionContext } from "vscode";
import { showAnswers } from "./answers";
import { registerCommands, runServerCommand } from "./commands";
import { showComparisons } from "./comparison";
import { Focus } from "./focus";
import { History } from "./history";
import { illustrate } from "./hover";
import { Layout } from "./layout";
import { openPanels } from "./opener";
import { saveAfterRenaming } from "./renames";
import { Replies } from "./replies";
import { Server } from "./server";
import type { Services } from "./services";
import { showStatus } from "./status";
import { WordFiles } from "./words";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = new Server(context, {
    executeCommand: (command, args) => runServerCommand(command, args, services),
    provideHover: async (document, position, token, next) => {
      const hover = await next(document, position, token);
      if (hover) await illustrate(hover, document, position, services);
      return hover;
    },
    workspace: {
      willRenameFiles: async (event, next) => {
        const edit = await next(event);
        if (edit) saveAfterRenaming(event, edit);
        return edit;
      },
    },
  });
  const services: Services = {
    server,
    history: new History(server),
    focus: new Focus(server),
    layout: new Layout(),
    replies: new Replies(server),
    wordFiles: new WordFiles(context.workspaceState),
  };
  context.subscriptions.push(
    services.history,
    services.focus,
    services.layout,
    services.replies,
    services.wordFiles,
    openPanels(services),
    registerCommands(services),
    showComparisons(server),
    showAnswers(services),
    showStatus(services.focus),
  );
  running = server;
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}
