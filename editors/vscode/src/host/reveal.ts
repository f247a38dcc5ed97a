import { Range, type TextEditor, Uri, ViewColumn, window } from "vscode";
import type { Location } from "../shared/protocol";

export function rangeOf({ range: { start, end } }: Location): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** Selects a place in the editor that already shows its file, or else in the first group, so that no panel is covered. */
export async function reveal(location: Location): Promise<TextEditor> {
  const uri = Uri.parse(location.uri);
  const editor = window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
  return window.showTextDocument(uri, { viewColumn: editor?.viewColumn ?? ViewColumn.One, selection: rangeOf(location) });
}
