import { Disposable, EventEmitter, Uri, workspace } from "vscode";
import type { Reply, Result } from "../shared/protocol";
import { showFailure } from "./errors";
import { keyOf } from "./history";
import type { Server } from "./server";

/** The server's last answer to a question about a result. */
export class Replies {
  /** The panel has asked a question that has no answer yet. */
  isAwaited = false;
  private last?: Reply;

  private readonly changes = new EventEmitter<void>();
  readonly onChange = this.changes.event;
  private readonly listener: Disposable;

  constructor(private readonly server: Server) {
    this.listener = server.onReply((reply) => this.set(reply));
  }

  /** Returns the answer for as long as it is about this result. */
  about(result?: Result): Reply | undefined {
    const { last } = this;
    if (!last || !result || keyOf(last) !== keyOf(result)) return undefined;
    const isCurrent = !result.stale && last.version === result.version;
    return isCurrent || this.isAwaited ? last : undefined;
  }

  dismiss(): void {
    this.set(undefined);
  }

  ask(command: string, { uri }: Result): Promise<void> {
    return this.waitFor(() => this.server.execute(command, uri));
  }

  /** Labels the proposed word, saves the sample, and asks for the next word. */
  async label(positive: boolean): Promise<void> {
    if (!this.last?.proposal) return;
    const { uri, proposal } = this.last;
    await this.waitFor(async () => {
      await this.server.execute("nfa.label", uri, proposal.word, positive);
      const document = await workspace.openTextDocument(Uri.parse(uri));
      // Saving a new sample would ask for its name, and the server learns its text anyway.
      if (!document.isUntitled) await document.save();
      await this.server.execute("nfa.enough", uri);
    });
  }

  private async waitFor(work: () => Promise<unknown>): Promise<void> {
    if (this.isAwaited) return;
    this.isAwaited = true;
    this.changes.fire();
    try {
      await work();
    } catch (error) {
      showFailure(error);
    }
    this.isAwaited = false;
    this.changes.fire();
  }

  private set(reply?: Reply): void {
    this.last = reply;
    this.changes.fire();
  }

  dispose(): void {
    this.listener.dispose();
  }
}
