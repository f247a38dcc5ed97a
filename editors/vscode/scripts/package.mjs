// Builds dist/nfa-lsp-TARGET.vsix for every target, or with --host for this machine alone.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { bundle } from "./bundle.mjs";
import { notices } from "./notices.mjs";

const systems = { linux: "linux", darwin: "darwin", win32: "windows" };
const processors = { x64: "amd64", arm64: "arm64" };
const targets = process.argv.includes("--host")
  ? [[process.platform, process.arch]]
  : Object.keys(systems).flatMap((system) => Object.keys(processors).map((processor) => [system, processor]));

const server = "../../cmd/nfa-lsp";
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

// The folder build holds just what is shipped.
rmSync("build", { recursive: true, force: true });
const bundled = await bundle("build/out");
for (const name of ["README.md", "languages", "media"]) cpSync(name, `build/${name}`, { recursive: true });
cpSync("../../LICENSE", "build/LICENSE");
const shipped = { ...manifest, scripts: undefined, dependencies: undefined, devDependencies: undefined, files: ["**"] };
writeFileSync("build/package.json", JSON.stringify(shipped, null, 2));
mkdirSync("dist", { recursive: true });

for (const [system, processor] of targets) {
  const env = { ...process.env, GOOS: systems[system], GOARCH: processors[processor], CGO_ENABLED: "0" };
  const binary = resolve("build/bin", system === "win32" ? "nfa-lsp.exe" : "nfa-lsp");
  rmSync("build/bin", { recursive: true, force: true });
  execFileSync("go", ["build", "-trimpath", `-ldflags=-s -w -X main.version=${manifest.version}`, "-o", binary], {
    cwd: server,
    env,
    stdio: "inherit",
  });
  writeFileSync("build/THIRD-PARTY-NOTICES.txt", notices(bundled, server, env));
  const target = `${system}-${processor}`;
  await createVSIX({
    cwd: resolve("build"),
    packagePath: resolve(`dist/nfa-lsp-${target}.vsix`),
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}
