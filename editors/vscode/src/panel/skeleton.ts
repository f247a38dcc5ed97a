// The fixed parts of the page. The picture comes last, so that Tab reaches every control before its many edges.

import { type Markup, markup } from "../shared/markup";

const icons = {
  learn: "M13 8a5 5 0 1 1-1.6-3.7M13 2.5v3h-3",
  cancel: "M4 4h8v8H4z",
  export: "M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10",
  first: "M4 4v8M11.5 4l-4 4 4 4",
  back: "M10 4L6 8l4 4",
  forward: "M6 4l4 4-4 4",
  last: "M12 4v8M4.5 4l4 4-4 4",
  in: "M3.5 8h9M8 3.5v9",
  out: "M3.5 8h9",
  fit: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  changes: "M4 4l8 8M12 4l-8 8",
  uses: "M4 4l8 8M12 4l-8 8",
  reply: "M4 4l8 8M12 4l-8 8",
};

function button(group: string, name: keyof typeof icons, title: string): Markup {
  return markup`<button class="icon" data-${group}="${name}" title="${title}" aria-label="${title}"><svg viewBox="0 0 16 16"><path d="${icons[name]}"/></svg></button>`;
}

document.body.insertAdjacentHTML(
  "afterbegin",
  markup`
  <header id="header" hidden>
    <div class="row">
      <div class="heading"><h1 id="summary" role="status"></h1><p id="source"></p></div>
      ${button("action", "cancel", "Stop learning")}
      ${button("action", "learn", "Learn again from nothing")}
      ${button("action", "export", "Export…")}
    </div>
    <svg id="bounds" aria-hidden="true"></svg>
    <div id="notice"></div>
    <nav id="actions" aria-label="Questions and actions">
      <button data-ask="why" title="Find words that need this many states">Why this size?</button>
      <button data-ask="enough" title="Is the sample enough? Look for another language that fits">Enough?</button>
      <button data-ask="settle" title="Ask whether all automata of this size agree on the ? words">Check the ? words</button>
      <button data-action="verify" title="Test the encoding on many small samples">Verify</button>
      <button data-action="compare" title="Compare the speed of encodings">Compare</button>
    </nav>
  </header>
  <section id="reply" aria-labelledby="question" aria-live="polite" hidden>
    <div class="row"><h2 id="question"></h2>${button("close", "reply", "Close the answer")}</div>
    <div id="answer"></div>
  </section>
  <footer id="footer" hidden>
    <div class="row">
      <input id="word" aria-label="A word to try" placeholder="Try a word; ↑ and ↓ step through it" spellcheck="false" autocomplete="off">
      ${button("go", "first", "To the start")}
      ${button("go", "back", "One symbol back (↑)")}
      ${button("go", "forward", "One symbol forward (↓)")}
      ${button("go", "last", "To the end")}
    </div>
    <div class="row"><div id="tape"></div><p id="verdict" role="status"></p></div>
  </footer>
  <main>
    <div id="empty"></div>
    <div id="changes" class="card row" hidden><p id="counts"></p>${button("close", "changes", "Hide the changes")}</div>
    <p id="sizes" class="card"></p>
    <div id="zoom" class="card" hidden>
      ${button("zoom", "in", "Zoom in (+)")}${button("zoom", "out", "Zoom out (−)")}${button("zoom", "fit", "Fit (0)")}
    </div>
    <svg id="canvas" tabindex="0" role="group" aria-label="The automaton. Arrow keys pan, plus and minus zoom, Tab visits the transitions."><g id="world"><g id="whole"></g></g></svg>
    <div id="overview" class="card" aria-hidden="true" hidden><svg id="map"><use href="#whole"/><rect id="sight"/></svg></div>
  </main>
  <section id="uses" aria-labelledby="transition" tabindex="-1" hidden>
    <div class="row"><h2 id="transition"></h2><p id="total"></p>${button("close", "uses", "Close (Escape)")}</div>
    <ul id="words" class="words"></ul>
  </section>`.source,
);
