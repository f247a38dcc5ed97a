import { setTimeout } from "node:timers/promises";
import { type Hover, MarkdownString, type Position, type TextDocument, type Uri } from "vscode";
import { marksOf } from "../shared/marks";
import { sampleLanguage } from "./documents";
import { graphOf } from "./graph";
import { dataUri, themedImage } from "./image";
import type { Services } from "./services";

const table = /^<!--nfa-->$([^]*)^<!--\/nfa-->$/m;
const room = { width: 560, height: 200 };
const smallestScale = 0.6;
/** VS Code cuts off longer Markdown. */
const longestMarkdown = 100_000;
/** How many milliseconds a hover waits for Graphviz. */
const patience = 2000;

/** Replaces the automaton's table in a hover with its picture, unless that is too large to read. */
export async function illustrate(
  hover: Hover,
  document: TextDocument,
  position: Position,
  services: Services,
): Promise<void> {
  for (const content of hover.contents) {
    if (!(content instanceof MarkdownString) || !table.test(content.value)) continue;
    const drawn = pictureAt(document.uri, position, services).catch(() => undefined);
    const picture = await Promise.race([drawn, setTimeout(patience, undefined)]);
    const fits = picture !== undefined && content.value.length + picture.length < longestMarkdown;
    if (!fits) content.value = content.value.replace(table, "$1");
    else if (document.languageId !== sampleLanguage) content.value = content.value.replace(table, picture);
    // A hover is only some lines high, and in a sample the picture says the most: it comes after the first line.
    else content.value = content.value.replace(table, "").replace("\n\n", `\n\n${picture}\n\n`);
  }
}

async function pictureAt(uri: Uri, position: Position, { server, layout }: Services): Promise<string | undefined> {
  const [result, trace] = await Promise.all([server.currentResult(uri), server.trace(uri, { position })]);
  if (!result || trace?.dot !== result.dot) return undefined;
  const drawing = await layout.draw(graphOf(result).graph);
  const scale = Math.min(1, room.width / drawing.width, room.height / drawing.height);
  if (scale < smallestScale) return undefined;
  const svg = themedImage(drawing, trace.word && marksOf(trace), scale);
  return `![The automaton](${dataUri(svg)})`;
}
