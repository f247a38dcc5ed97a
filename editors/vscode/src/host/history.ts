import { Disposable, Uri, workspace } from "vscode";
import type { Result } from "../shared/protocol";
import type { Server } from "./server";

/** Remembers each open sample's last two finished automata that differ. */
export class History {
  private readonly samples = new Map<string, { last: Result; before?: Result }>();
  private readonly listeners: Disposable;

  constructor(server: Server) {
    this.listeners = Disposable.from(
      server.onResult((result) => this.record(result)),
      workspace.onDidCloseTextDocument(({ uri }) => this.samples.delete(uri.toString())),
    );
  }

  /** Returns the finished result that this one has replaced. */
  before(result: Result): Result | undefined {
    const sample = this.samples.get(keyOf(result));
    return sample?.last.dot === result.dot ? sample.before : undefined;
  }

  forgetBefore(result: Result): void {
    delete this.samples.get(keyOf(result))?.before;
  }

  private record(result: Result): void {
    if (result.running || !result.dot) return;
    const before = this.samples.get(keyOf(result))?.last;
    if (before?.dot !== result.dot) this.samples.set(keyOf(result), { last: result, before });
  }

  dispose(): void {
    this.listeners.dispose();
  }
}

/** The server and the editor may escape the same URI differently. */
export const keyOf = ({ uri }: { uri: string }): string => Uri.parse(uri).toString();
