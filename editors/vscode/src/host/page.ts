import { Uri, type Webview } from "vscode";
import { type Markup, markup } from "../shared/markup";

/** The folder of all that a webview may load. */
export const pageFolder = Uri.joinPath(Uri.file(__dirname), "pages");

/** Returns a webview's HTML, under a policy that allows the extension's own files and nothing inline or remote. */
export function page(webview: Webview, files: { style: string; script?: string }, body?: Markup): string {
  const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(pageFolder, name)).toString();
  const nonce = crypto.randomUUID();
  return markup`<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" nonce="${nonce}" href="${address(files.style)}">
  </head>
  <body>${body}${files.script && markup`<script nonce="${nonce}" src="${address(files.script)}"></script>`}</body>
</html>`.source;
}
