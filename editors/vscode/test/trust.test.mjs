// One window on a stranger's folder, which the user then trusts. The tests are steps of one story.

import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { findProgram, writeFiles } from "./code-server.mjs";
import { Editor, see } from "./editor.mjs";

const editor = new Editor();
const inPanel = (selector) => editor.panel.locator(selector);

/** A stand-in for a program, which leaves a file of its own name behind and runs clingo. */
const witness = (name) => `#!/bin/sh\ntouch '${editor.home}/ran/${name}'\nexec '${findProgram("clingo")}' "$@"\n`;
const whatRan = () => readdirSync(join(editor.home, "ran")).filter((name) => name !== ".keep");
const ownClingo = join(editor.home, "own-clingo");

/** Words whose labels follow no rule, so that their smallest automaton takes a search. */
const noise = Array.from(
  { length: 100 },
  (_, n) => `${hash("sha256", `${n}`) < "8" ? "+" : "-"} ${n.toString(2)}
`,
);

const plain = readFileSync("../../encoding/builtin/plain.lp", "utf8");

const files = {
  "noise.samples": noise.join(""),
  // With wrong words allowed, only clingo can rule out a size.
  "errors.samples": `@errors 1\n${noise.slice(0, 30).join("")}`,
  // Only clingo can tell what the added constraint allows, so without it there is no automaton.
  "own.samples": "@encoding own.lp\n+ ab\n- a\n- b\n",
  "own.lp": `${plain}:- final(I), final(J), I < J.\n`,
  "scripted.samples": "@encoding scripted.lp\n+ a\n- b\n",
  "scripted.lp": `${plain}#script (lua)\nio.open("${editor.home}/ran/script", "w")\n#end.\n`,
  "unsafe.lp": "p(X) :- not q(X).\nq(1).\n",
  "their-clingo": witness("their-clingo"),
  "their-server": witness("their-server"),
  ".vscode/settings.json": {
    "nfa.clingo": [join(editor.folder, "their-clingo")],
    "nfa.serverPath": join(editor.folder, "their-server"),
    "nfa.allowScripts": true,
  },
};

before(() => {
  writeFiles(editor.home, { "own-clingo": witness("own-clingo"), "ran/.keep": "" });
  return editor.start({ files, settings: { "nfa.clingo": [ownClingo] }, trusted: false });
});
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

test("without trust the language features work, and clingo does not run", async () => {
  await editor.open("unsafe.lp");
  await editor.text("unsafe.lp").locator(".squiggly-error").first().waitFor({ state: "attached" });
  await editor.learn("errors.samples", "needed");
  await see(inPanel("#notice"), "not trusted");
  await inPanel(".state").first().waitFor();
  await see(await editor.hover(), /accepted|rejected/);
  await editor.run("View: Close Editor");
  await editor.learn("own.samples", "no automaton found");
  await see(inPanel("#empty"), "not trusted");
  assert.deepEqual(whatRan(), []);
});

test("with trust the user's clingo runs, and the workspace's clingo and server do not", async () => {
  await editor.panel.getByRole("button", { name: "Manage trust" }).click();
  await editor.page
    .getByRole("button", { name: /^Trust\b(?! Parent)/ })
    .first()
    .click();
  await editor.page.locator('[id="status.workspaceTrust"]').waitFor({ state: "detached" });
  await editor.page
    .locator(".monaco-modal-editor-block")
    .getByRole("button", { name: /^Close/ })
    .click();
  await editor.learn("own.samples", "2 states, minimal");
  assert.deepEqual(whatRan(), ["own-clingo"]);
});

test("the workspace cannot allow scripts", async () => {
  await editor.learn("scripted.samples", "the encoding has an error");
  await see(inPanel("#empty"), "allowScripts");
  assert.deepEqual(whatRan(), ["own-clingo"]);
});

test("a missing clingo is explained, and a new setting takes effect at once", async () => {
  await editor.learn("own.samples", "2 states, minimal");
  editor.configure({ "nfa.clingo": [join(editor.home, "missing")] });
  await editor.notification("clingo was not found").waitFor();
  await see(inPanel("#empty"), /install it with.*Set the clingo command/);
  editor.configure({ "nfa.clingo": [ownClingo] });
  await see(inPanel("#summary"), /^2 states, minimal$/);
});

test("a server that does not start is named, and the right one takes over again", async () => {
  editor.configure({ "nfa.serverPath": join(editor.home, "no-server") });
  await editor.notification("no-server did not start").waitFor();
  await editor.status.waitFor({ state: "hidden" });
  editor.configure({});
  await see(editor.status, "2 states, minimal");
  await editor.run("Notifications: Clear All Notifications");
});

test("a run shows its bounds, and keeps its automaton when it is stopped", async () => {
  writeFiles(editor.home, { "slow-clingo": "#!/bin/sh\nexec sleep 600\n" });
  editor.configure({ "nfa.clingo": [join(editor.home, "slow-clingo")], "nfa.timeLimit": "10m" });
  await see(inPanel("#empty"), "Looking for an automaton");
  await editor.open("noise.samples");
  await see(inPanel("#summary"), /^learning: \d+ states/);
  await see(inPanel("#sizes"), /ruled out.*open.*found/);
  await see(editor.status, "learning");
  await editor.panel.getByRole("button", { name: "Stop learning" }).click();
  await see(inPanel("#summary"), /^\d+ states, at least \d+ needed \(mostly memorised\)$/);
});
