// One window on a machine that has a package manager and no clingo.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { findProgram, writeFiles } from "./code-server.mjs";
import { Editor, see } from "./editor.mjs";

const editor = new Editor();
const inPanel = (selector) => editor.panel.locator(selector);
const prefix = join(editor.home, "nfa-lsp/clingo");

const files = {
  // Only clingo can tell what the added constraint allows.
  "own.samples": "@encoding own.lp\n+ ab\n- a\n- b\n",
  "own.lp": `${readFileSync("../../encoding/builtin/plain.lp", "utf8")}:- final(I), final(J), I < J.\n`,
};

const server = join(editor.home, "server");

before(() => {
  writeFiles(editor.home, {
    server: `#!/bin/sh
unset CONDA_PREFIX CONDA_EXE MAMBA_ROOT_PREFIX
HOME='${editor.home}' HOMEBREW_PREFIX='${editor.home}' PATH='${editor.home}/path' exec '${process.cwd()}/build/bin/nfa-lsp' "$@"
`,
    // A stand-in that needs no network. Its fourth argument is the prefix.
    "path/micromamba": `#!/bin/sh\nPATH='${process.env.PATH}'\nmkdir -p "$4/bin" && ln -s '${findProgram("clingo")}' "$4/bin/clingo"\n`,
  });
  return editor.start({ files, settings: { "nfa.serverPath": server } });
});
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

test("a command that names no program leads to its setting, in a remote window too", async () => {
  await editor.learn("own.samples", "no automaton found");
  editor.configure({ "nfa.serverPath": server, "nfa.clingo": [join(editor.home, "missing")] });
  await editor.panel.getByRole("button", { name: "Set the clingo command" }).click();
  await see(editor.page.locator(".settings-editor .setting-item-contents"), "The command that runs clingo");
  await editor.page
    .locator(".monaco-modal-editor-block")
    .getByRole("button", { name: /^Close/ })
    .click();
  editor.configure({ "nfa.serverPath": server });
});

test("one button installs clingo once the user agrees, and learning goes on", async () => {
  const button = editor.panel.getByRole("button", { name: "Install clingo" });
  await button.waitFor();
  await editor.notification("Install it with micromamba?").waitFor();
  await editor.run("Notifications: Clear All Notifications");
  await button.click();
  const question = editor.notification("--channel conda-forge clingo");
  await question.waitFor();
  assert.equal(existsSync(prefix), false);
  await question.getByRole("button", { name: "Install clingo" }).click();
  await see(inPanel("#summary"), /^2 states, minimal$/);
  assert.ok(existsSync(prefix));
});
