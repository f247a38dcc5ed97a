import { setTimeout } from "node:timers/promises";
import { type Hover, MarkdownString, type Position, type TextDocument } from "vscode";
import { marksOf } from "../shared/marks";
import { sampleLanguage } from "./documents";
import { graphOf } from "./graph";
import { dataUri, themedImage } from "./image";
import type { Services } from "./services";

/** The server puts these comments around the automaton's table. */
const table = /^<!--nfa-->$([^]*)^<!--\/nfa-->$/m;
const largestSize = { width: 560, height: 200 };
const smallestScale = 0.6;
/** VS Code cuts off longer Markdown. */
const longestMarkdown = 100_000;
/** How long a hover waits for Graphviz before it shows the table instead. */
const layoutWaitMs = 2000;

interface Picture {
  markdown: string;
  /** The picture goes right after the first paragraph, since a hover shows only a few lines without scrolling. */
  goesFirst: boolean;
}

/** Replaces the automaton's table in a hover with its picture, unless that is too large to read. */
export async function illustrate(
  hover: Hover,
  document: TextDocument,
  position: Position,
  services: Services,
): Promise<void> {
  for (const content of hover.contents) {
    if (!(content instanceof MarkdownString) || !table.test(content.value)) continue;
    const drawn = pictureAt(document, position, services).catch(() => undefined);
    content.value = withPicture(content.value, await Promise.race([drawn, setTimeout(layoutWaitMs, undefined)]));
  }
}

function withPicture(text: string, picture?: Picture): string {
  if (!picture || text.length + picture.markdown.length >= longestMarkdown) return text.replace(table, "$1");
  if (!picture.goesFirst) return text.replace(table, picture.markdown);
  return text.replace(table, "").replace("\n\n", `\n\n${picture.markdown}\n\n`);
}

async function pictureAt(
  { uri, languageId }: TextDocument,
  position: Position,
  { server, layout }: Services,
): Promise<Picture | undefined> {
  const [result, trace] = await Promise.all([server.currentResult(uri), server.trace(uri, { position })]);
  if (!result || trace?.dot !== result.dot) return undefined;
  const drawing = await layout.draw(graphOf({ ...result, uses: undefined }).graph);
  const scale = Math.min(1, largestSize.width / drawing.width, largestSize.height / drawing.height);
  if (scale < smallestScale) return undefined;
  const svg = themedImage(drawing, trace.word && marksOf(trace), scale);
  // An encoding's documentation, and the note that a result is out of date, stay above the picture.
  return { markdown: `![The automaton](${dataUri(svg)})`, goesFirst: languageId === sampleLanguage && !result.stale };
}
