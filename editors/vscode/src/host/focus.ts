import { Disposable, EventEmitter, type Position, type TextDocument, type TextEditor, window, workspace } from "vscode";
import type { Result } from "../shared/protocol";
import { coalesce } from "./coalesce";
import { isAttached } from "./documents";
import type { Server } from "./server";

/** The sample or encoding that was active last, with its result. The panel, the status bar and the commands follow it. */
export class Focus {
  document?: TextDocument;
  cursor?: Position;
  result?: Result;

  private readonly changes = new EventEmitter<void>();
  private readonly moves = new EventEmitter<void>();
  readonly onChange = this.changes.event;
  readonly onCursor = this.moves.event;

  private readonly listeners: Disposable;

  readonly refresh = coalesce(async () => {
    this.result = this.document && (await this.server.currentResult(this.document.uri).catch(() => undefined));
    this.changes.fire();
  });

  constructor(private readonly server: Server) {
    this.listeners = Disposable.from(
      server.onResult(this.refresh),
      server.onRestart(this.refresh),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === window.activeTextEditor) this.follow(textEditor);
      }),
      // A change of language closes and opens a document.
      workspace.onDidOpenTextDocument(() => this.follow(window.activeTextEditor)),
      workspace.onDidCloseTextDocument((document) => {
        if (document === this.document) this.document = undefined;
        this.followVisible();
        this.refresh();
      }),
      window.onDidChangeVisibleTextEditors(() => this.followVisible()),
    );
    this.followVisible();
  }

  /** If the followed document is no longer visible, follows one that is. */
  private followVisible(): void {
    const { activeTextEditor, visibleTextEditors } = window;
    if (visibleTextEditors.some(({ document }) => document === this.document)) return;
    this.follow([activeTextEditor, ...visibleTextEditors].find((editor) => editor && isAttached(editor.document)));
  }

  private follow(editor?: TextEditor): void {
    if (!editor || !isAttached(editor.document)) return;
    if (editor.document !== this.document) {
      this.document = editor.document;
      this.refresh();
    } else if (this.cursor?.isEqual(editor.selection.active)) {
      return;
    }
    this.cursor = editor.selection.active;
    this.moves.fire();
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
