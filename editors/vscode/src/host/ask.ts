import { window } from "vscode";
import type { MessageActionItem, ShowMessageRequestParams } from "vscode-languageclient";

const mostButtons = 2;

/** A question that ends in an ellipsis, as "Run a.lp with…" does, continues a command, and always gets a list. */
const continuesCommand = (message: string): boolean => message.endsWith("…");

/** Shows the server's question to the user: with buttons if they fit in a notification, or else with a list. */
export async function ask({ message, actions = [] }: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  if (actions.length <= mostButtons && !continuesCommand(message)) {
    return (await window.showInformationMessage(message, ...actions)) ?? null;
  }
  const items = actions.map((action) => ({ action, label: action.title }));
  return (await window.showQuickPick(items, { title: message }))?.action ?? null;
}

/** Answers nfa/input. The suggested text is selected up to its extension, so that typing replaces the name. */
export async function askForText({ prompt, value }: { prompt: string; value: string }): Promise<string> {
  const valueSelection: [number, number] = [0, value.replace(/\.\w+$/, "").length];
  return (await window.showInputBox({ title: prompt, value, valueSelection, ignoreFocusOut: true })) ?? "";
}
