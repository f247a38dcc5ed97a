// One window in which a single click previews a file, as it does by default.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, see } from "./editor.mjs";

const plain = readFileSync("../../encoding/builtin/plain.lp", "utf8");
const negatives = ":- negative(W), accepted(W).";

const files = {
  "first.samples": "+ ε\n+ a\n- b\n",
  "table.csv": "word,label\naa,yes\na,no\nε,no\naaa,no\naaaa,?\n",
  "train.txt": "3 2\n1 1 a\n0 1 b\n0 1 a\n",
  "orders.log": "Order,Activity,label\n7,open,yes\n7,close,yes\n8,open,no\n",
  "years.samples": "+ 1984\n+ 2001\n+ 1776\n+ 1453\n+ 2025\n",
  "script.py": "print(1)\n",
  "loops.samples": "@encoding mine.lp\n+ a\n+ aa\n- b\n",
  "mine.lp": plain,
  "wider.lp": '#include "mine.lp".\n',
  "faulty.samples": "@encoding faulty.lp\n+ a\n",
  "faulty.lp": plain,
  "endless.lp": `${plain}1 { hole(P,1..13) } 1 :- P = 1..14.\n:- hole(P,H), hole(Q,H), P < Q.\n`,
};

const editor = new Editor();
before(() => editor.start({ files, settings: { "workbench.editor.enablePreview": true } }));
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

const inPanel = (selector) => editor.panel.locator(selector);
const onDisk = (name) => readFileSync(join(editor.folder, name), "utf8");
const shows = (name, summary) => see(inPanel("header").filter({ hasText: name }).locator("#summary"), summary);

/** Unlike the browser's button, this lets VS Code store its tabs first. */
async function reload() {
  await Promise.all([editor.page.waitForEvent("load"), editor.run("Developer: Reload Window")]);
}

async function quickFix(title) {
  await editor.press("Control+.");
  const rows = editor.page.locator(".action-widget .monaco-list-row");
  await see(rows, title);
  const focused = editor.page.locator(".action-widget .monaco-list-row.focused");
  while (!(await focused.textContent()).includes(title)) await editor.press("ArrowDown");
  await editor.press("Enter");
}

test("Learn takes a table, and a label is written as the table writes it", async () => {
  await editor.learn("first.samples", "1 state, minimal");
  await editor.open("table.csv");
  await editor.run("NFA: Learn");
  await shows("table.csv", "3 states, minimal");
  await editor.goTo(6);
  await quickFix("Turn ? into +");
  await editor.save();
  assert.match(onDisk("table.csv"), /\naaaa,yes\n$/);
});

test("a quick fix makes the digits one symbol", async () => {
  await editor.open("years.samples");
  await shows("years.samples", "the likeliest found");
  await editor.goTo(1);
  await editor.press("End");
  await quickFix("@class [0-9]");
  await editor.save();
  assert.match(onDisk("years.samples"), /^@class \[0-9\]\n\+ 1984\n/);
  await see(inPanel(".label"), "[0-9]");
});

test("Learn takes an Abbadingo file, and a fix keeps its header right", async () => {
  await editor.open("train.txt");
  await editor.run("NFA: Learn");
  await shows("train.txt", "the sample has an error");
  await editor.goTo(2);
  await quickFix("Keep the positive word");
  await editor.save();
  assert.equal(onDisk("train.txt"), "2 2\n1 1 a\n0 1 b\n");
  await shows("train.txt", "1 state, minimal");
});

test("a log's columns are chosen with a quick fix, and the choice outlasts a reload", async () => {
  await editor.open("orders.log");
  await editor.run("NFA: Learn");
  await shows("orders.log", "the sample has an error");
  await editor.goTo(1);
  await quickFix('cases in "Order"');
  await shows("orders.log", "2 states, minimal");
  await see(inPanel(".label"), "close");
  await reload();
  await shows("orders.log", "2 states, minimal");
  await editor.run("Change Language Mode");
  await editor.page.keyboard.type("Plain Text");
  await editor.choice("Plain Text").click();
  await editor.status.waitFor({ state: "hidden" });
});

test("Learn in a program of another language says so", async () => {
  await editor.open("script.py");
  await editor.run("NFA: Learn");
  await editor.notification("does not seem to hold words").waitFor();
  await editor.run("Notifications: Clear All Notifications");
});

test("an encoding learns its sample after a single click has closed that, and after a reload", async () => {
  await editor.learn("loops.samples", "1 state, minimal");
  await editor.open("mine.lp");
  await editor.page.getByRole("tab", { name: "loops.samples" }).waitFor({ state: "detached" });
  await editor.append(":- delta(I,C,I).\n");
  await editor.save();
  await shows("loops.samples", "2 states, the fewest for mine.lp");
  await reload();
  await shows("loops.samples", "2 states, the fewest for mine.lp");
});

test("the panel turns to the sample in sight when another tab is closed", async () => {
  await editor.learn("first.samples", "1 state, minimal");
  await editor.run("View: Split Editor Down");
  await editor.page.getByRole("treeitem", { name: "loops.samples", exact: true }).dblclick();
  await shows("loops.samples", "2 states");
  await editor.page.getByRole("tab", { name: "first.samples" }).last().getByRole("button", { name: /^Close/ }).click();
  await inPanel("#word").click();
  await editor.page.getByRole("tab", { name: "loops.samples" }).click({ button: "middle" });
  await shows("first.samples", "1 state, minimal");
});

test("renaming an encoding in the explorer updates the files that name it", async () => {
  await editor.open("mine.lp");
  await editor.page.getByRole("treeitem", { name: "mine.lp", exact: true }).click();
  await editor.press("F2");
  await editor.page.locator(".explorer-item input").fill("better.lp");
  await editor.press("Enter");
  await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
  await editor.listed("better.lp");
  await editor.open("better.lp");
  await shows("loops.samples", "the fewest for better.lp");
  await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  assert.match(onDisk("loops.samples"), /^@encoding better\.lp\n/);
  assert.equal(onDisk("wider.lp"), '#include "better.lp".\n');
});

test("a variant gets the name that the user types, and the sample's own rules", async () => {
  await editor.learn("loops.samples", "2 states");
  await editor.run("NFA: Start a Variant of the Encoding");
  await see(editor.page.locator(".quick-input-title"), "Name the copy of better.lp");
  await editor.page.keyboard.type("next");
  await editor.press("Enter");
  await shows("loops.samples", "the fewest for next.lp");
  assert.equal(onDisk("next.lp"), onDisk("better.lp"));
  await editor.run("File: Save All");
  await editor.listed("next.lp");
});

test("an unsound variant is not green, and its fault's sample shows the wrong automaton", async () => {
  await editor.open("faulty.lp");
  await shows("faulty.samples", "1 state, minimal");
  await editor.goTo(plain.split("\n").indexOf(negatives) + 1);
  await editor.press("Control+/");
  await editor.save();
  await shows("faulty.samples", "but faulty.lp is unsound");
  assert.equal(await inPanel("body").getAttribute("data-status"), "wrong");
  assert.equal(await editor.status.locator(".codicon-pass").count(), 0);

  await editor.run("NFA: Open the Sample That Shows the Encoding's Fault");
  await shows("faulty-unsound.samples", "1 state, but 1 word wrong");
  await see(editor.text("faulty-unsound.samples"), /Verify\sfound\sthat/);
  await editor.text("faulty-unsound.samples").locator(".squiggly-error").waitFor({ state: "attached" });
  await editor.listed("faulty-unsound.samples");

  await editor.open("faulty.lp");
  await shows("faulty.samples", "unsound");
  await editor.goTo(plain.split("\n").indexOf(negatives) + 1);
  await editor.press("Control+/");
  await editor.save();
  await shows("faulty.samples", "1 state, minimal");
  await see(editor.text("faulty.lp").locator(".codelens-decoration"), "no fault");
  assert.doesNotMatch((await editor.page.locator(".codelens-decoration").allTextContents()).join(), /unsound/);
});

test("a cancelled Verify ends with no message", async () => {
  await editor.open("endless.lp");
  await editor.run("NFA: Verify Encoding");
  const progress = editor.page.locator(".statusbar").filter({ hasText: "Verifying" });
  await progress.waitFor();
  await editor.run("NFA: Cancel All Work");
  await progress.waitFor({ state: "detached" });
  await editor.run("NFA: Install clingo"); // Its message comes after any that the cancel would bring.
  await editor.notification("clingo is installed").waitFor();
  assert.equal(await editor.notification("cancelled").count(), 0);
  await editor.run("Notifications: Clear All Notifications");
});

test("a new sample has a name, and is saved under it", async () => {
  await editor.run("NFA: New Sample");
  await shows("words.samples", "3 states, minimal");
  await editor.save();
  await editor.listed("words.samples");
  assert.match(onDisk("words.samples"), /^# Words that end in ab/);
  await shows("words.samples", "3 states, minimal");
});
