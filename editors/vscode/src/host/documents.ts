import { type TextDocument, languages } from "vscode";

export const sampleLanguage = "nfa-samples";

export const schemes = ["file", "untitled"];

export const selector = [sampleLanguage, "clingo"].flatMap((language) =>
  schemes.map((scheme) => ({ language, scheme })),
);

/** Reports whether the server sees a document: a sample or a clingo program. */
export function isAttached(document: TextDocument): boolean {
  return languages.match(selector, document) > 0;
}
