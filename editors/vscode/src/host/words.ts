import { Disposable, type Memento, type TextDocument, languages, window, workspace } from "vscode";
import { isAttached, sampleLanguage, schemes } from "./documents";

/** The languages that VS Code and its extensions give to tables, logs and lists. */
const dataLanguage = /plaintext|csv|tsv|^log$|^jsonl?$|^xml$|fasta/;

const stateKey = "wordFiles";
const mostRemembered = 200;

/** Returns the document in the active editor if that is a file which the server does not see. */
export function activeUnattachedDocument(): TextDocument | undefined {
  const document = window.activeTextEditor?.document;
  return document && schemes.includes(document.uri.scheme) && !isAttached(document) ? document : undefined;
}

/**
 * Remembers the tables, logs and lists on which the user has run Learn. The server sees such a file only while it has
 * the language of samples. VS Code forgets that language when the tab closes, so it is set again on each opening.
 */
export class WordFiles {
  private readonly listeners: Disposable;

  constructor(private readonly state: Memento) {
    this.listeners = Disposable.from(
      workspace.onDidOpenTextDocument((document) => this.restore(document)),
      workspace.onDidCloseTextDocument((document) => {
        const getsAnotherLanguage = !document.isClosed && document.languageId === sampleLanguage;
        if (getsAnotherLanguage) this.store(this.urisWithout(document));
      }),
    );
    for (const document of workspace.textDocuments) this.restore(document);
  }

  /** Attaches the server to a document. If that does not look like data, it asks first, and returns false on a refusal. */
  async add(document: TextDocument): Promise<boolean> {
    const question = `This file's language is ${document.languageId}, so it does not seem to hold words.`;
    const isData = dataLanguage.test(document.languageId);
    if (!isData && !(await window.showInformationMessage(question, "Read it as words"))) return false;
    await languages.setTextDocumentLanguage(document, sampleLanguage);
    if (!document.isUntitled) this.store([...this.urisWithout(document), document.uri.toString()]);
    return true;
  }

  private restore(document: TextDocument): void {
    const isKnown = this.uris.includes(document.uri.toString());
    if (isKnown && !isAttached(document)) void languages.setTextDocumentLanguage(document, sampleLanguage);
  }

  private get uris(): string[] {
    return this.state.get(stateKey, []);
  }

  private urisWithout(document: TextDocument): string[] {
    return this.uris.filter((uri) => uri !== document.uri.toString());
  }

  private store(uris: string[]): void {
    void this.state.update(stateKey, uris.slice(-mostRemembered));
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
