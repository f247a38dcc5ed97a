import { Disposable, Location, Uri, ViewColumn, type WebviewPanel, commands, window, workspace } from "vscode";
import type { FromAnswers, ToAnswers } from "../shared/messages";
import { type Answers, type AnswersQuery, againstLastRun } from "../shared/protocol";
import { coalesce } from "./coalesce";
import { showFailure } from "./errors";
import { page, pageFolder } from "./page";
import { rangeOf, reveal } from "./reveal";
import type { Services } from "./services";
import { showBriefly } from "./status";

const firstQuery: AnswersQuery = { answer: 0, against: againstLastRun, filter: "", changesOnly: false, expanded: {} };

/** Keeps at most one panel of answer sets, which opens when the user runs a program. */
export function showAnswers(services: Services): Disposable {
  let open: AnswersPanel | undefined;
  return services.server.onAnswersChanged(({ uri, reveal }) => {
    if (!reveal) return open?.refresh();
    open ??= new AnswersPanel(services, () => (open = undefined));
    open.show(uri);
  });
}

/** Connects the page in src/panel/answers.ts to the server, which groups, filters and compares the answers. */
class AnswersPanel {
  private readonly panel: WebviewPanel;
  /** A file whose program is to be shown next, if it has been run. */
  private wanted?: string;
  private shown?: Answers;
  private query = firstQuery;
  private closed = false;

  constructor(
    private readonly services: Services,
    onClose: () => void,
  ) {
    this.panel = window.createWebviewPanel(
      "nfa.answers",
      "Answer Sets",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [pageFolder] },
    );
    const { webview } = this.panel;
    const listeners = Disposable.from(
      services.server.onRestart(this.refresh),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.languageId === "clingo") this.follow(editor.document.uri.toString());
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        // Once the answers are out of date, only an undo that leaves the file as it was saved can change that.
        if (document.languageId === "clingo" && (!this.shown?.stale || !document.isDirty)) this.refresh();
      }),
      webview.onDidReceiveMessage((message: FromAnswers) => this.receive(message).catch(showFailure)),
    );
    this.panel.onDidDispose(() => {
      this.closed = true;
      listeners.dispose();
      onClose();
    });
    webview.html = page(webview, { style: "answers.css", script: "answers.js" });
  }

  show(uri: string): void {
    this.panel.reveal(undefined, true);
    this.follow(uri);
  }

  private follow(uri: string): void {
    this.wanted = uri;
    this.refresh();
  }

  readonly refresh = coalesce(async () => {
    const { wanted, shown } = this;
    this.wanted = undefined;
    const answers = (await this.fetch(wanted)) ?? (await this.fetch(shown?.uri));
    this.shown = answers;
    if (answers && shown && answers.title !== shown.title) {
      // What was selected in one program means nothing in another.
      this.query = firstQuery;
      return this.refresh();
    }
    const message: ToAnswers = { answers, query: this.query };
    if (!this.closed) await this.panel.webview.postMessage(message);
  });

  private async fetch(uri?: string): Promise<Answers | undefined> {
    // The request fails for a file that has been deleted, which has no answers either.
    return uri ? this.services.server.answers(uri, this.query).catch(() => undefined) : undefined;
  }

  private async receive(message: FromAnswers): Promise<unknown> {
    switch (message.type) {
      case "query":
        this.query = { ...this.query, ...message.change };
        return this.refresh();
      case "command":
        return commands.executeCommand(message.command, this.shown?.uri);
      case "location":
        return reveal(message.location);
      case "atom":
        return this.goToRules(message.atom);
    }
  }

  /** Goes to the first rule that may derive an atom, and peeks at the list if there are more. */
  private async goToRules(atom: string): Promise<void> {
    const places = (this.shown && (await this.services.server.derivations(this.shown.uri, atom))) ?? [];
    const [first] = places;
    if (!first) return showBriefly(`No rule derives ${atom}.`);
    const { document, selection } = await reveal(first);
    if (places.length === 1) return;
    const locations = places.map((place) => new Location(Uri.parse(place.uri), rangeOf(place)));
    await commands.executeCommand("editor.action.peekLocations", document.uri, selection.start, locations, "peek");
  }
}
