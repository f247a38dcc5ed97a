import { type FileWillRenameEvent, type WorkspaceEdit, workspace } from "vscode";

/**
 * Saves the files that the server edits for a renaming, once that is done, unless they had unsaved changes.
 * VS Code would leave them unsaved, and so broken on disk.
 */
export function saveAfterRenaming({ files }: FileWillRenameEvent, edit: WorkspaceEdit): void {
  const dirty = workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ uri }) => uri.toString());
  const paths = edit
    .entries()
    .filter(([uri]) => !dirty.includes(uri.toString()))
    .map(([{ path }]) => {
      const move = files.find(({ oldUri }) => `${path}/`.startsWith(`${oldUri.path}/`));
      return move ? move.newUri.path + path.slice(move.oldUri.path.length) : path;
    });
  const listener = workspace.onDidRenameFiles((done) => {
    listener.dispose();
    // The user may have cancelled this renaming, and made another.
    const isThisOne = done.files[0]?.newUri.path === files[0]?.newUri.path;
    if (!isThisOne || !workspace.getConfiguration("files").get("refactoring.autoSave")) return;
    for (const document of workspace.textDocuments) {
      if (document.isDirty && paths.includes(document.uri.path)) void document.save();
    }
  });
}
