// Drives VS Code in headless Chromium, as a user would.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findProgram, startCodeServer, writeFiles } from "./code-server.mjs";

/** How long to wait for anything, on a machine that may be busy. */
const patience = 120_000;

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.editor.enablePreview": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

const browserFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export class Editor {
  home = realpathSync(mkdtempSync(join(tmpdir(), "nfa-vscode-")));
  folder = join(this.home, "words");

  async start({ files, settings, trusted = true, screen }) {
    const executablePath = process.env.CHROMIUM || findProgram("chromium");
    writeFiles(this.folder, files);
    this.configure(settings);
    this.server = await startCodeServer(this.home, trusted ? ["--disable-workspace-trust"] : []);
    this.browser = await chromium.launch({ executablePath, args: browserFlags });
    this.page = await this.browser.newPage({ viewport: { width: 1400, height: 850 }, ...screen });
    this.page.setDefaultTimeout(patience);
    this.status = this.page.locator('[id="nfa-lsp.nfa-lsp.nfa.status"]');
    this.panel = this.webview(0);
    await this.page.goto(`${this.server.url}?folder=${encodeURIComponent(this.folder)}`);
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Leaves a screenshot of a failed test in dist. */
  async keepEvidence(test) {
    if (test.passed === false)
      await this.page?.screenshot({ path: `dist/failed-${test.name.replace(/\W+/g, "-")}.png` });
  }

  /** Writes the user's settings and, since to the browser the server is a remote machine, that machine's. */
  configure(settings) {
    writeFiles(this.home, {
      "data/User/settings.json": { ...quietSettings, ...settings },
      "data/Machine/settings.json": { ...settings },
    });
  }

  webview(index) {
    return this.page.locator("iframe.webview").nth(index).contentFrame().frameLocator("#active-frame");
  }

  /** Waits until the explorer has a new file, which moves the rows that a later click aims at. */
  listed(name) {
    return this.page.getByRole("treeitem", { name, exact: true }).waitFor();
  }

  /** Opens a file in the first group. */
  async open(name) {
    await this.page
      .locator(".editor-group-container")
      .first()
      .click({ position: { x: 150, y: 600 } });
    await this.press("Escape");
    await this.page.getByRole("treeitem", { name, exact: true }).click();
    await this.text(name).click({ position: { x: 300, y: 500 } });
  }

  /** Opens a sample, and waits until the panel shows its finished result. */
  async learn(name, summary) {
    await this.open(name);
    const finished = this.panel.locator('body:not([data-status="running"]) header').filter({ hasText: name });
    await see(finished.locator("#summary"), summary);
  }

  text(name) {
    return this.page.locator(`.editor-group-container .monaco-editor[data-uri$="/${name}"]`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Puts the cursor at the end of a line, counted from 1. */
  async goTo(line) {
    await this.press("Control+Home", ...Array(line - 1).fill("ArrowDown"), "End");
  }

  async append(text) {
    await this.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  async save() {
    const dirty = this.page.locator(".editor-group-container.active .tab.active.dirty");
    await dirty.waitFor();
    await this.press("Control+s");
    await dirty.waitFor({ state: "detached" });
  }

  async hover() {
    await this.press("Escape", "Control+k", "Control+i");
    return this.page.locator(".monaco-hover:not(.hidden)");
  }

  /** Opens the palette at a command, and returns its row. */
  async palette(title) {
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    return this.choice(title);
  }

  async run(title) {
    await (await this.palette(title)).click();
  }

  choice(label) {
    return this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first();
  }

  notification(text) {
    return this.page.locator(".notification-toast").filter({ hasText: text }).first();
  }
}

/** Waits until an element has a text. */
export function see(locator, text) {
  return locator.filter({ hasText: text }).first().waitFor();
}
