import { posix } from "node:path";
import { Disposable, Uri, type WebviewPanel, commands, workspace } from "vscode";
import type { Action, FromPanel, ToPanel, View } from "../shared/messages";
import type { Result, Word } from "../shared/protocol";
import { coalesce } from "./coalesce";
import { messageOf } from "./errors";
import { graphOf } from "./graph";
import { page, pageFolder } from "./page";
import { reveal } from "./reveal";
import type { Services } from "./services";
import { openSetting } from "./settings";

const actions: Record<Action, () => unknown> = {
  learn: () => commands.executeCommand("nfa.learn"),
  cancel: () => commands.executeCommand("nfa.cancel"),
  export: () => commands.executeCommand("nfa.export"),
  verify: () => commands.executeCommand("nfa.verify"),
  compare: () => commands.executeCommand("nfa.compare"),
  newSample: () => commands.executeCommand("nfa.newSample"),
  installClingo: () => commands.executeCommand("nfa.installClingo"),
  trust: () => commands.executeCommand("workbench.trust.manage"),
  settings: () => openSetting("clingo"),
};

/** Sends one automaton panel what it shows, and handles its messages, until it is closed. The page itself is in src/panel. */
export class Panel {
  private shown?: Result;
  /** The text in the word box. While it is empty, the panel shows the word under the cursor. */
  private typed = "";
  private closed = false;

  constructor(
    private readonly panel: WebviewPanel,
    private readonly services: Services,
  ) {
    const listeners = Disposable.from(
      services.focus.onChange(this.sendView),
      services.focus.onCursor(() => {
        this.typed = "";
        this.sendRun();
      }),
      services.server.onReply(({ proposal }) => {
        this.typed = proposal?.text ?? "";
        this.sendRun();
      }),
      services.replies.onChange(() => this.sendReply()),
      panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message)),
    );
    panel.onDidDispose(() => {
      this.closed = true;
      listeners.dispose();
    });
    panel.webview.options = { enableScripts: true, localResourceRoots: [pageFolder] };
    panel.webview.html = page(panel.webview, { style: "panel.css", script: "panel.js" });
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case "ready":
        return this.sendView();
      case "action":
        return void actions[message.action]();
      case "word":
        this.typed = message.text;
        return this.sendRun();
      case "words":
        return this.sendWords(message.from, message.to);
      case "reveal":
        return this.reveal(message.word);
      case "ask":
        return this.shown && this.services.replies.ask(`nfa.${message.question}`, this.shown);
      case "label":
        return this.services.replies.label(message.positive);
      case "dismissReply":
        return this.services.replies.dismiss();
      case "dismissChanges":
        if (this.shown) this.services.history.forgetBefore(this.shown);
        return this.sendView();
    }
  }

  private readonly sendView = coalesce(async () => {
    const { result } = this.services.focus;
    const view = result && (await this.viewOf(result));
    this.shown = result;
    this.send({ type: "view", view });
    this.sendReply();
    this.sendRun();
  });

  private sendReply(): void {
    const { replies } = this.services;
    this.send({ type: "reply", reply: replies.about(this.shown), isAwaited: replies.isAwaited });
  }

  private async viewOf(result: Result): Promise<View> {
    const view = {
      result,
      name: posix.basename(Uri.parse(result.uri).path),
      trusted: workspace.isTrusted,
      inEncoding: this.services.focus.document?.languageId === "clingo",
    };
    if (!result.dot) return view;
    const { graph, changes } = graphOf(result, this.services.history.before(result));
    try {
      return { ...view, changes, drawing: await this.services.layout.draw(graph) };
    } catch (error) {
      return { ...view, failure: messageOf(error) };
    }
  }

  private readonly sendRun = coalesce(async () => {
    const { document, cursor } = this.services.focus;
    const typed = this.typed !== "";
    if (!document || !cursor) return;
    try {
      const trace = await this.services.server.trace(document.uri, typed ? { text: this.typed } : { position: cursor });
      // A new result may have come since the picture was sent.
      const isOfShownAutomaton = trace?.dot === this.shown?.dot;
      this.send({ type: "run", typed, run: trace?.word && isOfShownAutomaton ? trace : undefined });
    } catch (error) {
      this.send({ type: "run", typed, error: typed ? messageOf(error) : undefined });
    }
  });

  private async sendWords(from: number, to: number): Promise<void> {
    const words = this.shown && (await this.services.server.words(Uri.parse(this.shown.uri), from, to));
    if (words) this.send({ type: "words", from, to, words });
  }

  private async reveal({ range }: Word): Promise<void> {
    if (this.shown) await reveal({ uri: this.shown.uri, range });
  }

  private send(message: ToPanel): void {
    if (!this.closed) void this.panel.webview.postMessage(message);
  }
}
