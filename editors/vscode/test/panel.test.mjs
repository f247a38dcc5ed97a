// What is on screen is the result, and all of it is within reach. With SHOTS set, the tests leave screenshots in dist.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, see } from "./editor.mjs";

const starter = "+ ab\n+ aab\n+ bab\n+ abab\n+ bbab\n- ε\n- a\n- b\n- ba\n- bb\n- aba\n- abb\n? baab\n";
const long = (middle) => `GET_/api/v2/customers/${middle}/orders/recent/items/details`;
const random = ["abaab", "bbaba", "aabbb", "babba", "aaaba", "bbbab", "ababb", "baaab", "abbba", "bbaaa", "aabab", "babab"];

const files = {
  "reload.samples": starter,
  "typing.samples": "+ a\n- ε\n",
  "export.samples": "+ ε\n+ aa\n- a\n",
  "query.txt": "aaaa\n",
  "long.samples": `@symbols words\n+ ${long("one")} ${long("two")}\n- ${long("two")}\n`,
  "loose.samples": "+ a\n- ε\n",
  "typo.samples": "@encodng plain\n+ a\n",
  "dates.samples": "@class [0-9]\n@goal smallest\n+ 12-3\n+ 45-6\n+ 78-9\n- 1\n- 12\n- 12-\n- 1-2\n- -\n- 123-4\n",
  "log.samples": `@symbols words\n${"+ open read close\n+ open read read read close\n".repeat(30)}+ open write close\n+ open close\n`,
  "noise.samples": random.flatMap((word, i) => [`${"+-"[i % 2]} ${word}\n`, `${"+--"[i % 3]} ${word}c${word[i % 5]}\n`]).join(""),
  "variant.samples": "@encoding mine.lp\n+ a\n+ aa\n+ aaa\n- b\n? aaaa\n",
  "second.samples": `@encoding mine.lp\n${starter}`,
  "mine.lp": `${readFileSync("../../encoding/builtin/plain.lp", "utf8")}:- delta(I,C,I).\n`,
};

const editor = new Editor();
const settings = { "workbench.colorTheme": process.env.SHOTS === "dark" ? "Dark Modern" : "Light Modern" };
before(() => editor.start({ files, settings, screen: { viewport: { width: 1400, height: 900 } } }));
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

const inPanel = (selector) => editor.panel.locator(selector);
const button = (name) => editor.panel.getByRole("button", { name, exact: true });
const edges = () => inPanel("#whole .edge:not(.removed) title").allTextContents();
const onDisk = (name) => readFileSync(join(editor.folder, name), "utf8");
const shot = (name) => process.env.SHOTS && editor.page.screenshot({ path: `dist/${process.env.SHOTS}-${name}.png` });
const terminal = (...args) => execFileSync("build/bin/nfa-lsp", args, { encoding: "utf8" });

async function exportAs(name, ...choices) {
  await button("Export…").click();
  for (const choice of choices) await editor.choice(choice).click();
  await editor.choice("dates.samples").waitFor();
  await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await see(editor.page.locator(".statusbar"), `Exported ${name}`);
  await editor.listed(name);
  return onDisk(name);
}

/** Waits for a lens, and checks that all of a file's lenses end within 500 pixels of its editor's left edge. */
async function lensesFit(name, last) {
  const text = editor.text(name);
  await see(text.locator(".codelens-decoration"), last);
  const { x } = await text.boundingBox();
  const ends = await text.locator(".codelens-decoration a").evaluateAll((all) => all.map((a) => a.getBoundingClientRect().right));
  assert.ok(Math.max(...ends) - x <= 500, `a lens ends at ${Math.max(...ends) - x}`);
}

test("a reload shows the same automaton, and Learn gives the terminal's", async () => {
  await editor.learn("reload.samples", "3 states, minimal");
  await lensesFit("reload.samples", "Check the ? words");
  await shot("starter");
  // This edit leads to another automaton than a run from nothing finds.
  await editor.append("+ aabba\n");
  await see(inPanel("#summary"), "out of date");
  await editor.save();
  await see(inPanel("#summary"), /minimal$/);
  await button("Hide the changes").click();
  await inPanel("#changes").waitFor({ state: "hidden" });
  const edited = await edges();
  await editor.page.reload();
  await editor.learn("reload.samples", /minimal$/);
  assert.deepEqual(await edges(), edited);

  await button("Learn again from nothing").click();
  await button("Hide the changes").click();
  await inPanel("#changes").waitFor({ state: "hidden" });
  const { transitions } = JSON.parse(terminal("learn", join(editor.folder, "reload.samples"), "--jobs", "1", "--format", "json"));
  const drawn = await inPanel("#whole .label").evaluateAll((labels) => labels.map(({ dataset }) => dataset.key));
  assert.deepEqual(drawn.sort(), transitions.map(({ from, to, symbol }) => `${from} ${to} ${symbol}`).sort());
});

test("the picture and its marks outlast a blank line, a query and a half-typed word", async () => {
  await editor.learn("typing.samples", "2 states, minimal");
  await editor.append("+ b\n");
  await editor.save();
  await see(inPanel(".label.added"), "b");
  await editor.append("\n? ab");
  await see(inPanel("#verdict"), "rejected");
  assert.equal(await inPanel("#summary").textContent(), "2 states, minimal");
  assert.equal(await inPanel("body.stale").count(), 0);
  await editor.save();
  await editor.append("\n+ ");
  await editor.save();
  await see(inPanel("header"), /the sample has an error.*line \d/s);
  await see(editor.status, "the sample has an error");
  assert.deepEqual(await inPanel("#whole .label.added").allTextContents(), ["b"]);
  await shot("error");
  await editor.append("b");
  await editor.save();
  await see(inPanel("#summary"), /^2 states, minimal$/);
  assert.deepEqual(await inPanel("#whole .label.added").allTextContents(), ["b"]);
});

test("a typo is headed as an error, with no backticks", async () => {
  await editor.learn("typo.samples", "the sample has an error");
  assert.doesNotMatch(await inPanel("#empty").textContent(), /`/);
  await lensesFit("typo.samples", "the sample has an error");
  await shot("typo");
});

test("every export is of the automaton on screen, and classify reads the JSON", async () => {
  await editor.learn("export.samples", "2 states, minimal");
  await editor.append("- aaaa\n");
  await see(inPanel("#summary"), "out of date");
  assert.equal(await exportAs("export.regex", "Regular expression", "As learned"), "^(aa)*$\n");
  assert.equal(JSON.parse(await exportAs("export.json", "JSON", "As learned")).states, 2);
  assert.match(terminal("classify", join(editor.folder, "export.json"), join(editor.folder, "query.txt")), /^\+ aaaa$/m);
  assert.equal((await exportAs("export.dfa.svg", "SVG", "Deterministic")).match(/class="state"/g).length, 2);
  await editor.run("Notifications: Clear All Notifications");
});

test("long symbols stay apart, and an exported picture has them in full", async () => {
  await editor.learn("long.samples", "minimal");
  assert.equal(new Set(await inPanel("#whole .label").allTextContents()).size, 2);
  await shot("long");
  const svg = await exportAs("long.svg", "SVG", "As learned");
  for (const symbol of [long("one"), long("two")]) assert.ok(svg.includes(`>${symbol}</tspan>`), symbol);
});

test("the answers are in the panel, where a proposed word gets its label", async () => {
  await editor.learn("loose.samples", "2 states, minimal");
  await button("Why this size?").click();
  await see(inPanel("#reply"), /fits these 2 words/);
  await shot("why");
  await button("- ε").click();
  await see(editor.page.locator(".statusbar"), "Ln 2,");
  await editor.text("loose.samples").locator(".codelens-decoration a").getByText("Enough?").click();
  await see(inPanel(".proposal"), "Is aa a good word?");
  await shot("enough");
  await button("Reject").click();
  await see(inPanel('[aria-busy="false"] .proposal'), "Is aaa a good word?");
  await button("Accept").click();
  await see(inPanel("#answer"), /sample is enough/);
  assert.equal(onDisk("loose.samples"), "+ a\n- ε\n- aa\n+ aaa\n");
  assert.equal(await editor.page.locator(".notification-toast").count(), 0);
});

test("the picture and the word box know classes", async () => {
  await editor.learn("dates.samples", "minimal");
  await inPanel("#word").fill("90-0");
  await see(inPanel("#verdict"), "accepted");
  await see(inPanel("#tape"), "9[0-9]");
  await see(inPanel(".label.class[data-mark]"), "[0-9]");
  await shot("classes");
  await editor.panel.getByRole("button", { name: /^q0 → .*\[0-9]/ }).first().press("Enter");
  await see(inPanel("#uses"), "Used by 3 positive words");
});

test("the likeliest automaton shows how often each transition is used", async () => {
  await editor.learn("log.samples", "the likeliest found");
  await see(inPanel("#whole .edge").filter({ hasText: "open" }), "open×62");
  await see(inPanel("#whole .edge").filter({ hasText: "write" }), "write×1");
  await see(editor.status, "the likeliest found");
  assert.equal(await inPanel("#sizes span").count(), 0);
  await lensesFit("log.samples", "Enough?");
  await shot("likeliest");
});

test("an automaton that memorises the sample says so", async () => {
  await editor.learn("noise.samples", "mostly memorised");
  await see(inPanel("#notice"), "little more than memorise");
  await see(editor.status, "mostly memorised");
  await shot("note");
});

test("a variant's size is never a bare minimal, and its actions are within reach", async () => {
  await editor.learn("second.samples", "mine.lp");
  await editor.learn("variant.samples", "2 states, the fewest for mine.lp; 1 suffices");
  await lensesFit("variant.samples", "Enough?");
  await editor.open("mine.lp");
  await editor.press("Control+Home");
  await lensesFit("mine.lp", "Compare");
  for (const place of [editor.status, inPanel("header"), editor.text("mine.lp").locator(".codelens-decoration").first()]) {
    assert.doesNotMatch(await place.textContent(), /minimal/);
  }
  await button("Verify").waitFor();
  for (const name of ["Verify Encoding", "Compare Encodings"]) {
    await editor.page.locator(".editor-actions").getByRole("button", { name }).waitFor();
  }
  await shot("variant");
});

test("a comparison leads with its verdict and times, which are in sight", async () => {
  await button("Compare").click();
  const page = editor.webview(1);
  await see(page.locator(".verdict"), /fastest|solved the most/);
  await page.locator("img").evaluate((image) => image.decode());
  await shot("comparison");
  const overflow = await page.locator(".totals").evaluate((table) => table.scrollWidth - table.clientWidth);
  assert.equal(overflow, 0);
  const time = page.locator(".runs th").getByText("time", { exact: true });
  assert.ok(await time.evaluate((cell) => cell.getBoundingClientRect().right < globalThis.innerWidth));
  await see(page.locator(".runs tr"), /variant.*mine\.lp\s*its fewest/);
  await time.scrollIntoViewIfNeeded();
  await shot("runs");
});
