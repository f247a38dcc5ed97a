import { type TextDocument, languages, window } from "vscode";

export const sampleLanguage = "nfa-samples";

const schemes = ["file", "untitled"];

export const selector = [sampleLanguage, "clingo"].flatMap((language) =>
  schemes.map((scheme) => ({ language, scheme })),
);

export function isOurs(document: TextDocument): boolean {
  return languages.match(selector, document) > 0;
}

/** The languages that VS Code and its extensions give to tables, logs and lists. */
const dataLanguage = /plaintext|csv|tsv|^log$|^jsonl?$|^xml$|fasta/;

/** Returns the document in the active editor if that is a file which the server does not see. */
export function activeForeignDocument(): TextDocument | undefined {
  const document = window.activeTextEditor?.document;
  return document && schemes.includes(document.uri.scheme) && !isOurs(document) ? document : undefined;
}

/** Gives a document the language of samples, so that the server sees it. For one that seems to be no data it asks first. */
export async function readAsWords(document: TextDocument): Promise<TextDocument | undefined> {
  const question = `This file's language is ${document.languageId}, so it does not seem to hold words.`;
  const isData = dataLanguage.test(document.languageId);
  if (!isData && !(await window.showInformationMessage(question, "Read it as words"))) return undefined;
  return languages.setTextDocumentLanguage(document, sampleLanguage);
}
