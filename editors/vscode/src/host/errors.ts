import { window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows why a command failed, unless the user cancelled it. */
export function showFailure(error: unknown): void {
  const wasCancelled = error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
  if (!wasCancelled) void window.showErrorMessage(messageOf(error));
}
