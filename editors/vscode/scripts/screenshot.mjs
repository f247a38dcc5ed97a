// Makes the pictures of docs/vscode.md, from the package that is built for this machine.

import { readFileSync } from "node:fs";
import { Editor, see } from "../test/editor.mjs";

const colouring = {
  "colouring.lp": `% Give each node a colour, with as few as possible red.
{ assign(N,C) : colour(C) } = 1 :- node(N).
:- edge(N,M), assign(N,C), assign(M,C).
used(C) :- assign(_,C).
#minimize { 1,N : assign(N,red) }.

#show assign/2.
#show used/1.
`,
  "ring.lp": "node(1..9). colour(red;green;blue).\nedge(N,N+1) :- N = 1..8. edge(9,1).\n",
};

const editor = new Editor();
try {
  await editor.start({
    files: { "tcp.samples": readFileSync("../../examples/tcp.samples", "utf8"), ...colouring },
    screen: { viewport: { width: 1300, height: 700 }, deviceScaleFactor: 1.5 },
    settings: {
      "breadcrumbs.enabled": false,
      "editor.codeLens": false,
      "editor.lightbulb.enabled": "off",
      "editor.lineHeight": 22,
      "editor.padding.top": 28,
      "editor.hideCursorInOverviewRuler": true,
      "editor.occurrencesHighlight": "off",
      "editor.overviewRulerBorder": false,
      "editor.scrollbar.vertical": "hidden",
      "workbench.activityBar.location": "hidden",
      "workbench.colorTheme": "Dark Modern",
    },
  });
  const { page, panel } = editor;
  await editor.learn("tcp.samples", "8 states, minimal");
  await editor.press("Control+b");
  await page.setViewportSize({ width: 1300, height: 560 });
  await page.locator(".part.sidebar").waitFor({ state: "hidden" });

  const group = await page.locator(".editor-group-container").nth(1).boundingBox();
  await page.mouse.move(group.x, 300);
  await page.mouse.down();
  await page.mouse.move(520, 300, { steps: 4 });
  await page.mouse.up();

  await editor.text("tcp.samples").click();
  await page.mouse.move(0, 0);
  await editor.goTo(5);
  await see(panel.locator("#tape"), "listensynackrecvsendfinclose");
  await see(editor.text("tcp.samples"), /rejected/);
  await page.screenshot({
    path: "../../docs/images/vscode.png",
    clip: await page.locator(".part.editor").boundingBox(),
  });

  await editor.run("View: Close All Editors");
  await editor.press("Control+b");
  await page.getByRole("treeitem", { name: "colouring.lp", exact: true }).click();
  await editor.text("colouring.lp").click();
  await editor.press("Control+b");
  await editor.run("NFA: Run Program");
  await see(panel.locator("#summary"), "optimal");
  await editor.append(":- assign(1,red).\n:- assign(2,blue).\n");
  await editor.save();
  await see(panel.locator("#totals"), "since the last run");
  await see(editor.text("colouring.lp"), "×27");
  await page.screenshot({
    path: "../../docs/images/vscode-answers.png",
    clip: await page.locator(".part.editor").boundingBox(),
  });
} finally {
  await editor.stop();
}
