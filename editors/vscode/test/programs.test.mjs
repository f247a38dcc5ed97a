// A clingo program of several files, run from the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, see } from "./editor.mjs";

const files = {
  "seats.lp": "1 { sits(P,T) : table(T) } 1 :- guest(P).\n:- foes(P,Q), sits(P,T), sits(Q,T).\n:- sits(1,b).\n#show sits/2.\n",
  "calm.asp": "guest(1..3). table(a;b).\nfoes(1,2).\n",
  "feud.lp": "guest(1..4). table(a;b).\nfoes(1,2).\nfoes(2,3).\nfoes(1,3).\nfoes(3,4).\n",
  "cells.lp": 'cell(1..400,1..250). label("<img src=x>").\n{ on(1..6) }.\n#maximize { X : on(X) }.\n',
};

const editor = new Editor();
before(() => editor.start({ files, screen: { viewport: { width: 1400, height: 900 } } }));
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

const inPanel = (selector) => editor.panel.locator(selector);
const button = (name) => editor.panel.getByRole("button", { name, exact: true });
const lens = (file, title) => editor.text(file).locator(".codelens-decoration a").getByText(title, { exact: true });

test("a lens runs an encoding with the instance that the user picks", async () => {
  await editor.open("seats.lp");
  await lens("seats.lp", "Run").click();
  await editor.choice("calm.asp").click();
  await see(inPanel("#summary"), /^2 answer sets$/);
  await see(inPanel("summary"), "sits/2 3");
  await lens("seats.lp", "with calm.asp: 2 answer sets").waitFor();
  await see(editor.text("seats.lp"), "×3");
});

test("two answers are compared, and an atom leads to its rule", async () => {
  await button("Next answer").click();
  await inPanel("#against").selectOption("1");
  await see(inPanel("#totals"), "3 atoms · +1 −1 since answer 1");
  const added = await inPanel(".added").textContent();
  assert.match(added, /^sits\(3,/);
  await button("sits(1,a)").click();
  await see(editor.page.locator('[id="status.editor.selection"]'), "Ln 1, Col 14 (9 selected)");
  await editor.press("ArrowLeft", "ArrowRight");
  await see(await editor.hover(), added);
  await inPanel("#against").selectOption({ label: "the last run" });
});

test("a save of the instance runs the program again, and marks what changed", async () => {
  await editor.open("calm.asp");
  await editor.append("guest(4). foes(1,4).");
  await see(inPanel("#source"), "save to run again");
  await editor.save();
  await see(inPanel(".added"), "sits(4,b)");
  await see(inPanel("#totals"), "since the last run");
});

test("a rename reaches the encoding and every instance", async () => {
  await editor.open("seats.lp");
  await editor.goTo(2);
  await editor.press("Home", ...Array(4).fill("ArrowRight"), "F2");
  await editor.page.locator(".rename-input").fill("rivals");
  await editor.press("Enter");
  await see(editor.text("seats.lp"), "rivals(P,Q)");
  await editor.run("File: Save All");
  await see(inPanel("#totals"), "no change since the last run");
  await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  for (const name of ["seats.lp", "calm.asp", "feud.lp"]) {
    assert.doesNotMatch(readFileSync(join(editor.folder, name), "utf8"), /foes/);
  }
});

test("a program without an answer set is explained", async () => {
  await button("Run with…").click();
  await editor.choice("feud.lp").click();
  await see(inPanel("pre"), ":- rivals(1,3), sits(1,a), sits(3,a).");
  assert.deepEqual(await inPanel(".problem button").allTextContents(), ["seats.lp:2", "feud.lp:2", "feud.lp:3", "feud.lp:4"]);
  await editor.text("seats.lp").locator(".squiggly-warning").first().waitFor();
});

test("100,000 atoms are cut down, and the filter finds any of them", async () => {
  await editor.open("cells.lp");
  await lens("cells.lp", "Run").click();
  await see(inPanel("#summary"), "cost -21, optimal");
  await see(inPanel("#costs"), /→\s+-21$/);
  await button('label("<img src=x>")').waitFor();
  await button("99,900 more…").click();
  await button("98,900 more…").waitFor();
  await inPanel("#filter").fill("(400,25");
  await see(inPanel("#totals"), "2 atoms found");
  assert.deepEqual(await inPanel("main .atom").allTextContents(), ["cell(400,25)", "cell(400,250)"]);
});
