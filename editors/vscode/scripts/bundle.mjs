import { build } from "esbuild";

/** Bundles the extension and its pages into a folder, and returns the files that went in. */
export async function bundle(folder) {
  const common = { bundle: true, minify: true, metafile: true, logLevel: "warning" };
  const results = await Promise.all([
    build({
      ...common,
      entryPoints: ["src/host/extension.ts", "src/host/graphviz.ts"],
      outdir: folder,
      platform: "node",
      target: "node20",
      external: ["vscode"],
      loader: { ".css": "text" },
      // Graphviz's loader wants an address for itself, though its WebAssembly is inside.
      define: { "import.meta.url": "__filename" },
    }),
    build({
      ...common,
      entryPoints: ["panel.ts", "panel.css", "answers.ts", "answers.css", "comparison.css"].map(
        (name) => `src/panel/${name}`,
      ),
      outdir: `${folder}/pages`,
      target: "chrome122",
    }),
  ]);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
