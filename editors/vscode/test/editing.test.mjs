// One window in a trusted workspace. Each test opens files of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor, see } from "./editor.mjs";

const repeats = "+ ab\n+ abab\n- ε\n- a\n- aba\n- abb\n- b\n";
const twoLoops = "+ ε\n+ a\n+ b\n@goal smallest\n";
const hostile = "<img src=x>";

const files = {
  "repeats.samples": repeats,
  "grow.samples": twoLoops,
  "zoom.samples": twoLoops,
  "conflict.samples": "+ a\n- b\n",
  "small.samples": `@states 1\n${repeats}`,
  "markup.samples": `@symbols words\n+ "${hostile}" &amp; <!--/nfa-->\n@goal smallest\n`,
  "chain.samples": `+ ${"a".repeat(29)}\n${Array.from({ length: 29 }, (_, n) => `- ${"a".repeat(n)}\n`).join("")}`,
  "loops.samples": "@encoding mine.lp\n+ a\n+ aa\n+ aaa\n",
  "other.samples": "@encoding mine.lp\n+ b\n",
  "mine.lp": readFileSync("../../encoding/builtin/plain.lp", "utf8"),
};

const editor = new Editor();
before(() => editor.start({ files }));
afterEach((t) => editor.keepEvidence(t));
after(() => editor.stop());

const inPanel = (selector) => editor.panel.locator(selector);
const edge = (name) => editor.panel.getByRole("button", { name, exact: true });
const hoverPicture = async (hover) => atob((await hover.locator("img").getAttribute("src")).split(",")[1]);

/** Asks the packaged server for its commands. */
async function serverCommands() {
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  const server = spawn("build/bin/nfa-lsp", ["serve"]);
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let answer = "";
  for await (const chunk of server.stdout) {
    answer += chunk;
    if (/"commands":\[.*?]/.test(answer)) server.stdin.end();
  }
  return JSON.parse(/"commands":(\[.*?])/.exec(answer)[1]);
}

test("a sample opens with its picture, and the word under the cursor lights up", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  assert.equal(await inPanel(".state").count(), 3);
  await see(editor.status, "3 states, minimal");
  await editor.goTo(4);
  await see(inPanel("#verdict"), "rejected in q1");
  assert.deepEqual(await inPanel(".edge[data-mark] title").allTextContents(), ["q0 → q1 on a"]);
  await editor.goTo(1);
  await see(inPanel("#verdict"), "accepted in q2");
  assert.equal(await inPanel(".edge[data-mark]").count(), 2);
});

test("the hover draws the automaton with the word's path", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  await editor.goTo(1);
  const hover = await editor.hover();
  const svg = await hoverPicture(hover);
  assert.equal(svg.match(/class="state"/g).length, 3);
  assert.equal(svg.match(/class="edge"[^>]*data-mark/g).length, 2);
  assert.ok(await hover.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth > 100)));
  assert.doesNotMatch(await hover.textContent(), /nfa-->|initial/);
});

test("the hover keeps its table when the picture would be too large", async () => {
  await editor.learn("chain.samples", "30 states, minimal");
  assert.equal(await inPanel(".state").count(), 30);
  await editor.goTo(1);
  const hover = await editor.hover();
  await see(hover, /initial,\s\*\sfinal/);
  assert.equal(await hover.locator("img").count(), 0);
  assert.doesNotMatch(await hover.textContent(), /nfa-->/);
});

test("a large picture stays readable, follows the cursor, and has an overview", async () => {
  const inSight = (name) =>
    inPanel(".state")
      .filter({ hasText: new RegExp(`^${name}$`) })
      .evaluate((state) => {
        const { left, right, width } = state.getBoundingClientRect();
        return left > 0 && right < globalThis.innerWidth && width > 25;
      });
  await editor.learn("chain.samples", "30 states, minimal");
  await editor.goTo(2);
  await see(inPanel("#verdict"), "rejected in q0");
  assert.deepEqual([await inSight("q0"), await inSight("q29")], [true, false]);
  await editor.goTo(1);
  await see(inPanel("#verdict"), "accepted in q29");
  assert.deepEqual([await inSight("q0"), await inSight("q29")], [false, true]);
  await inPanel("#map").click();
  assert.equal(await inSight("q15"), true);
  await inPanel("#canvas").press("0");
  await inPanel("#overview").waitFor({ state: "hidden" });
});

test("the box steps through any word", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  await inPanel("#word").fill("abx");
  await see(inPanel("#verdict"), "rejected stuck in q2 on x");
  for (const [key, verdict, state] of [
    ["Enter", "0 of 3 in q0", "q0"],
    ["ArrowDown", "1 of 3 in q1", "q1"],
    ["ArrowDown", "2 of 3 in q2", "q2"],
    ["ArrowUp", "1 of 3 in q1", "q1"],
  ]) {
    await inPanel("#word").press(key);
    await see(inPanel("#verdict"), verdict);
    await see(inPanel('.state[data-mark="current"]'), state);
  }
  await inPanel("#word").fill('"ab');
  await see(inPanel("#verdict"), "this quote is never closed");
});

test("a transition lists its words, by mouse and by keyboard, and each leads to its line", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  await edge("q0 → q1 on a").locator("text").click();
  await see(inPanel("#uses"), "Used by 2 positive words");
  assert.deepEqual(await inPanel("#uses li").allTextContents(), ["ab", "abab"]);
  await editor.press("Escape");
  await inPanel("#uses").waitFor({ state: "hidden" });
  await editor.press("Tab", "Enter");
  await see(inPanel("#transition"), "q1 → q2 on b");
  await editor.press("Tab", "Tab", "Tab", "Enter");
  await see(editor.page.locator(".statusbar"), "Ln 2, Col 7 (4 selected)");
});

test("a save changes the picture, and marks new and removed transitions", async () => {
  await editor.learn("grow.samples", "1 state, minimal");
  await edge("q0 → q0 on a, b").waitFor();
  await editor.goTo(3);
  await editor.press("Backspace", "c");
  await see(inPanel("#summary"), "out of date");
  await editor.save();
  await see(inPanel(".label.added"), "c");
  await see(inPanel(".label.removed"), "b");
  await editor.panel.getByRole("button", { name: "Hide the changes" }).click();
  await edge("q0 → q0 on a, c").waitFor();
  await editor.listed(".nfa");
});

test("pan and zoom survive an update and a visit to another sample", async () => {
  const transform = () => inPanel("#world").getAttribute("transform");
  await editor.learn("zoom.samples", "1 state, minimal");
  const fitted = await transform();
  await inPanel("#canvas").press("+");
  await inPanel("#canvas").dragTo(inPanel("#canvas"), {
    sourcePosition: { x: 50, y: 90 },
    targetPosition: { x: 110, y: 140 },
  });
  const chosen = await transform();
  assert.notEqual(chosen, fitted);

  await editor.open("zoom.samples");
  await editor.append("- aa\n");
  await editor.save();
  await see(inPanel("#summary"), /^2 states, minimal$/);
  assert.equal(await transform(), chosen);
  await editor.learn("repeats.samples", "3 states, minimal");
  assert.notEqual(await transform(), chosen);
  await editor.learn("zoom.samples", "2 states, minimal");
  assert.equal(await transform(), chosen);
  await inPanel("#canvas").press("0");
  assert.notEqual(await transform(), chosen);
});

test("a conflict is explained beside the last picture, and has a quick fix", async () => {
  await editor.learn("conflict.samples", "1 state, minimal");
  await editor.append("- a");
  await editor.save();
  await see(inPanel("header"), /the sample has an error.*line \d/s);
  assert.equal(await inPanel(".state").count(), 1);
  await editor.text("conflict.samples").locator(".squiggly-error").nth(1).waitFor({ state: "attached" });
  await editor.press("Control+.");
  await see(editor.page.locator(".action-widget .monaco-list-row.focused"), /Keep/);
  await editor.press("Enter");
  await editor.save();
  await see(inPanel("#summary"), /^1 state, minimal$/);
  await inPanel(".state").waitFor();
});

test("the panel says why there is no automaton", async () => {
  await editor.learn("small.samples", "no automaton");
  await see(inPanel("#empty .message"), "1 state");
  assert.equal(await inPanel(".state").count(), 0);
});

test("a symbol that looks like markup stays text", async () => {
  await editor.learn("markup.samples", "1 state, minimal");
  await editor.goTo(2);
  await see(inPanel("#tape"), hostile);
  await see(inPanel(".label"), "&amp;");
  const hover = await editor.hover();
  const labels = await editor.page.evaluate(
    (svg) => {
      const picture = new globalThis.DOMParser().parseFromString(svg, "image/svg+xml");
      return [...picture.querySelectorAll(".label")].map((label) => label.textContent);
    },
    await hoverPicture(hover),
  );
  assert.deepEqual(labels.sort(), [`"${hostile}"`, "&amp;", "<!--/nfa-->"]);
  assert.equal(await hover.locator("img").count(), 1);
  await editor.press("Escape");
  await inPanel(".label").filter({ hasText: hostile }).click();
  await see(inPanel("#uses li"), hostile);
  assert.equal(await inPanel("img").count(), 0);
});

test("the panel's policy stops inline scripts and requests", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  const blocked = await inPanel("body").evaluate((body, ownServer) => {
    const violation = () =>
      new Promise((resolve) => body.ownerDocument.addEventListener("securitypolicyviolation", resolve, { once: true }));
    const attempts = [
      () => body.appendChild(Object.assign(body.ownerDocument.createElement("script"), { text: "1" })).remove(),
      () => fetch(ownServer).catch(() => {}),
      () => (new globalThis.Image().src = ownServer),
    ];
    return attempts.reduce(
      async (earlier, attempt) => [
        ...(await earlier),
        (await Promise.all([violation(), attempt()]))[0].effectiveDirective,
      ],
      [],
    );
  }, `${editor.server.url}healthz`);
  assert.deepEqual(blocked, ["script-src-elem", "connect-src", "img-src"]);
});

test("the automaton is exported to the file that the user names", async () => {
  for (const [choices, name, content] of [
    [["SVG", "As learned"], "repeats.svg", /^<svg[^]*>q2</],
    [["DOT", "Deterministic"], "repeats.dfa.dot", /^digraph[^]*s1 -> s2/],
  ]) {
    await editor.learn("repeats.samples", "3 states, minimal");
    await editor.panel.getByRole("button", { name: "Export…" }).click();
    for (const choice of choices) await editor.choice(choice).click();
    await editor.choice("repeats.samples").waitFor();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await see(editor.page.locator(".statusbar"), `Exported ${name}`);
    assert.match(readFileSync(join(editor.folder, name), "utf8"), content);
    await editor.listed(name);
  }
});

test("every command of the server is in the palette", async () => {
  // These are steps of other commands, or of quick fixes.
  const steps = ["nfa.render", "nfa.label", "nfa.answer", "nfa.removeByteOrderMark"];
  const offered = (await serverCommands()).filter((command) => !steps.includes(command));
  const { commands } = JSON.parse(readFileSync("package.json", "utf8")).contributes;
  const own = ["nfa.newSample", "nfa.restart", "nfa.showAutomaton"];
  assert.deepEqual(commands.map(({ command }) => command).sort(), [...offered, ...own].sort());
  await editor.learn("repeats.samples", "3 states, minimal");
  for (const { category, title } of commands) {
    await (await editor.palette(`${category}: ${title}`)).waitFor();
    await editor.press("Escape");
  }
  await editor.run("NFA: Why This Many States?");
  await editor.text("repeats.samples").locator(".squiggly-info").first().waitFor({ state: "attached" });
  await editor.run("Notifications: Clear All Notifications");
});

test("the panel follows an encoding, and a rule that loses automata gets the blame", async () => {
  await editor.learn("loops.samples", "1 state, minimal");
  await editor.open("mine.lp");
  await editor.append(":- delta(I,C,I).");
  await editor.save();
  await see(inPanel("#summary"), /^2 states, the fewest for mine\.lp; 1 suffices?$/);
  await see(inPanel("#source"), "loops.samples · encoding mine");
  await see(editor.page.locator(".statusbar"), "2 states, the fewest for mine.lp");
  await see(editor.text("mine.lp").locator(".codelens-decoration"), "2 states, the fewest for mine.lp");
  await editor.run("View: Focus Problems (Errors, Warnings, Infos)");
  const line = files["mine.lp"].split("\n").length;
  await see(editor.page.locator(".markers-panel .monaco-list-row"), new RegExp(`blame.*Ln ${line},`));
  await editor.press("Control+j");
});

test("a pinned sample takes the panel, and the server's longer questions are lists", async () => {
  await editor.learn("other.samples", "the fewest for mine.lp");
  await editor.open("mine.lp");
  await see(inPanel("#source"), "other.samples");
  await editor.run("NFA: Pin a Sample to the Encoding…");
  await editor.choice("loops.samples").click();
  await see(inPanel("#source"), "loops.samples");
  await editor.run("NFA: Run Encoding on Another Sample…");
  await editor.choice("conflict.samples").click();
  await editor.notification("conflict.samples").waitFor();
  await editor.run("Notifications: Clear All Notifications");
});

test("the panel and the lenses come back after a reload", async () => {
  await editor.learn("repeats.samples", "3 states, minimal");
  await editor.page.reload();
  await editor.learn("repeats.samples", "3 states, minimal");
  await see(editor.page.locator(".codelens-decoration"), "3 states, minimal");
  assert.equal(await editor.page.getByRole("tab", { name: "Automaton" }).count(), 1);
});

test("a new sample is learned before it has a file, and has its own comments", async () => {
  await editor.run("NFA: New Sample");
  await see(inPanel("header"), /3 states, minimal.*words\.samples/);
  await editor.goTo(2);
  await editor.press("Control+/");
  await see(editor.page.locator(".view-line"), /^#\s\+\sab$/);
});

test("a comparison opens as a table with its plot", async () => {
  await editor.learn("loops.samples", /minimal|the fewest/);
  await editor.run("NFA: Compare Encodings");
  const page = editor.webview(1);
  await see(page.locator(".verdict"), /fastest|solved the most/);
  await see(page.locator(".totals tbody tr"), /default.*1 of 1/);
  await see(page.locator("tbody tr"), /loops.*mine/);
  await see(page.locator("tbody tr"), /loops.*default/);
  assert.ok(await page.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth > 100)));
});
