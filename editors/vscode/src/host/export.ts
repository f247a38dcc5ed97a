import { posix } from "node:path";
import { Uri, window, workspace } from "vscode";
import type { Automaton, Rendering, Result } from "../shared/protocol";
import { fullGraphOf } from "./graph";
import { printImage } from "./image";
import type { Services } from "./services";
import { showBriefly } from "./status";

const formats = [
  { format: "svg", label: "SVG", description: "the panel's picture, in black on white" },
  { format: "json", label: "JSON", description: "the whole result, for nfa-lsp classify" },
  { format: "png", label: "PNG", description: "a picture; needs Graphviz installed" },
  { format: "dot", label: "DOT", description: "for Graphviz, LearnLib and AALpy" },
  { format: "mermaid", label: "Mermaid", description: "a diagram for Markdown" },
  { format: "regex", label: "Regular expression", description: "in RE2 syntax" },
  { format: "jflap", label: "JFLAP" },
  { format: "mata", label: "Mata" },
  { format: "att", label: "AT&T", description: "for OpenFst" },
  { format: "syms", label: "Symbol table", description: "for OpenFst, with the AT&T file" },
];

const forms = [
  { determinize: false, label: "As learned" },
  { determinize: true, label: "Deterministic", description: "the same language; may have more states" },
];

/** When one list closes, the panel takes the focus back a moment later, and that would dismiss the next. */
const keepOpen = { ignoreFocusOut: true };

/** Asks for a format and a file, and writes the automaton that is on screen there. */
export async function exportAutomaton(uri: Uri, services: Services, determinize?: boolean): Promise<void> {
  const shown = await services.server.currentResult(uri);
  if (!shown?.dot) throw new Error("There is no automaton to export. Learn one first.");
  const choice = await window.showQuickPick(formats, { ...keepOpen, title: "Export the automaton as" });
  if (!choice) return;
  determinize ??= (await window.showQuickPick(forms, { ...keepOpen, title: "Export the automaton" }))?.determinize;
  if (determinize === undefined) return;
  // A running search may have found a better automaton while the user was choosing.
  const result = (await services.server.currentResult(uri)) ?? shown;
  const rendering = await render(result, choice.format, determinize, services);
  if (!rendering) return;
  const target = await window.showSaveDialog({ defaultUri: pathBeside(Uri.parse(result.uri), rendering.extension) });
  if (!target) return;
  await workspace.fs.writeFile(
    target,
    "text" in rendering ? Buffer.from(rendering.text) : Buffer.from(rendering.base64, "base64"),
  );
  showBriefly(`Exported ${posix.basename(target.path)}`);
}

/** The extension draws SVG itself, so that it needs no Graphviz. */
async function render(
  result: Result,
  format: string,
  determinize: boolean,
  { server, layout }: Services,
): Promise<Rendering | undefined> {
  if (format !== "svg") return server.execute("nfa.render", result.uri, format, { determinize });
  const json = await server.execute<{ extension: string; text: string }>("nfa.render", result.uri, "json", { determinize });
  if (!json) return undefined;
  const automaton = determinize ? (JSON.parse(json.text) as Automaton) : result;
  const text = printImage(await layout.draw(fullGraphOf(automaton)));
  return { extension: json.extension.replace(/json$/, "svg"), text };
}

function pathBeside(sample: Uri, extension: string): Uri | undefined {
  if (sample.scheme !== "file") return undefined;
  const { dir, name } = posix.parse(sample.path);
  return sample.with({ path: posix.format({ dir, name, ext: extension }) });
}
