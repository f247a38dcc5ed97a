import { type TextDocument, languages } from "vscode";

export const sampleLanguage = "nfa-samples";

export const selector = [sampleLanguage, "clingo"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

export function isOurs(document: TextDocument): boolean {
  return languages.match(selector, document) > 0;
}
