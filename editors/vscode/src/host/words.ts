import { Disposable, type Memento, type TextDocument, languages, window, workspace } from "vscode";
import { isOurs, sampleLanguage, schemes } from "./documents";

/** The languages that VS Code and its extensions give to tables, logs and lists. */
const dataLanguage = /plaintext|csv|tsv|^log$|^jsonl?$|^xml$|fasta/;

const stateKey = "wordFiles";
const mostRemembered = 200;

/** Returns the document in the active editor if that is a file which the server does not see. */
export function activeForeignDocument(): TextDocument | undefined {
  const document = window.activeTextEditor?.document;
  return document && schemes.includes(document.uri.scheme) && !isOurs(document) ? document : undefined;
}

/** The tables, logs and lists that the user has had learned. They get the language of samples, which VS Code forgets with their tab. */
export class WordFiles {
  private readonly listeners: Disposable;

  constructor(private readonly state: Memento) {
    this.listeners = Disposable.from(
      workspace.onDidOpenTextDocument((document) => this.restore(document)),
      workspace.onDidCloseTextDocument((document) => {
        const getsAnotherLanguage = !document.isClosed && document.languageId === sampleLanguage;
        if (getsAnotherLanguage) this.keep(this.others(document));
      }),
    );
    for (const document of workspace.textDocuments) this.restore(document);
  }

  /** Has the server see a document, and reports whether it does. For one that seems to be no data it asks first. */
  async add(document: TextDocument): Promise<boolean> {
    const question = `This file's language is ${document.languageId}, so it does not seem to hold words.`;
    const isData = dataLanguage.test(document.languageId);
    if (!isData && !(await window.showInformationMessage(question, "Read it as words"))) return false;
    await languages.setTextDocumentLanguage(document, sampleLanguage);
    if (!document.isUntitled) this.keep([...this.others(document), document.uri.toString()]);
    return true;
  }

  private restore(document: TextDocument): void {
    const isKnown = this.uris.includes(document.uri.toString());
    if (isKnown && !isOurs(document)) void languages.setTextDocumentLanguage(document, sampleLanguage);
  }

  private get uris(): string[] {
    return this.state.get(stateKey, []);
  }

  private others(document: TextDocument): string[] {
    return this.uris.filter((uri) => uri !== document.uri.toString());
  }

  private keep(uris: string[]): void {
    void this.state.update(stateKey, uris.slice(-mostRemembered));
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
