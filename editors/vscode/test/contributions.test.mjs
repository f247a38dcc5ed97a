// The grammars, snippets and walkthrough, as they lie in the package. VS Code's own tokenizer reads the grammars.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const packaged = (path) => JSON.parse(readFileSync(join("build", path), "utf8"));
const { contributes } = packaged("package.json");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => packaged(contributes.grammars.find(({ scopeName }) => scopeName === scope).path),
});

/** Returns each token that has a scope as "text=kind". */
async function colours(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let stack = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map(({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex).trim()}=${scopes.at(-1).split(".")[0]}`);
  });
}

test("the grammar of samples tells words from comments", async () => {
  for (const [text, wanted] of [
    ["# + a", ["# + a=comment"]],
    ["@states 3..8 # sizes", ["@states=keyword", "3..8=constant", "# sizes=comment"]],
    ["@prefix-closed", ["@prefix-closed=keyword"]],
    ['@never .*"#.* # why', ["@never=keyword", '.*"#.*=string', "# why=comment"]],
    ["@class [0-9]", ["@class=keyword", "[0-9]=string"]],
    ["@goal likeliest", ["@goal=keyword", "likeliest=constant"]],
    ["+ #fff # white", ["+=markup", "# white=comment"]],
    ["- a#b", ["-=markup"]],
    ["? ε", ["?=markup", "ε=constant"]],
    ['+ "a #b"', ["+=markup", '"=string', "a #b=string", '"=string']],
  ]) {
    assert.deepEqual(await colours("source.nfa-samples", text), wanted);
  }
});

test("the grammar of clingo follows nested comments and scripts", async () => {
  for (const [text, wanted] of [
    ["p(X) :- not nota.", ["p=entity", "X=variable", ":-=keyword", "not=keyword", "nota=constant"]],
    ["%* %* *%\nq *% r", ["%*=comment", "=comment", "%*=comment", "=comment", "*%=comment", "q=comment", "*%=comment", "r=constant"]],
    ["#script (lua)\nx % y\n#end. 1", ["#script=keyword", "lua=entity", "x % y=string", "#end=keyword", "1=constant"]],
    ['"%" % c', ['"=string', "%=string", '"=string', "% c=comment"]],
  ]) {
    assert.deepEqual(await colours("source.clingo", text), wanted);
  }
});

test("each snippet is valid as it is inserted", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "nfa-snippets-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const { language, path } of contributes.snippets) {
    const file = join(folder, language === "clingo" ? "a.lp" : "a.samples");
    for (const [name, { body }] of Object.entries(packaged(path))) {
      // A directive needs a word to make a sample.
      const lines = [body, typeof body === "string" && body.startsWith("@") ? "+ a0" : []].flat();
      writeFileSync(file, lines.join("\n").replace(/\$\{\d+:(.*?)}|\$\d+/g, "$1"));
      const { status, stdout } = spawnSync("build/bin/nfa-lsp", ["check", file], { encoding: "utf8" });
      assert.equal(status, 0, `${name}: ${stdout}`);
    }
  }
});

test("each step of the walkthrough has its page, and a command that exists", () => {
  const known = contributes.commands.map(({ command }) => command);
  for (const { description, media } of contributes.walkthroughs[0].steps) {
    assert.ok(existsSync(join("build", media.markdown)), media.markdown);
    assert.ok(known.includes(/\(command:([\w.]+)/.exec(description)[1]), description);
  }
});
