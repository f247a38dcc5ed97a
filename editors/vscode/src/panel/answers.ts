// The page of answer sets. The server has already grouped, compared and cut down all that it shows.

import { type Markup, markup } from "../shared/markup";
import type { AnswersCommand, ToAnswers } from "../shared/messages";
import {
  type Answers,
  type AnswersQuery,
  type AtomGroup,
  type Counts,
  againstLastRun,
  againstNothing,
} from "../shared/protocol";
import { element, fill, find, formatCount, onClick, plural, send } from "./dom";

/** How many of the latest costs stand in a row under the heading. */
const listedCosts = 12;

fill(
  document.body,
  markup`
    <header id="header" hidden>
      <div class="line">
        <div class="heading"><h1 id="summary" aria-live="polite"></h1><p id="source"></p></div>
        <div id="commands" class="line"></div>
      </div>
      <p id="message"></p>
      <p id="costs" class="line"></p>
      <div id="controls">
        <div class="line">
          <button class="quiet" data-step="-1" aria-label="Previous answer">‹</button>
          <select id="answer" aria-label="Answer"></select>
          <button class="quiet" data-step="1" aria-label="Next answer">›</button>
          <label class="line">compared with <select id="against"></select></label>
        </div>
        <div class="line">
          <input id="filter" type="search" placeholder="Filter atoms" aria-label="Filter atoms" spellcheck="false">
          <label class="line"><input id="changesOnly" type="checkbox"> changes only</label>
        </div>
        <p id="totals" aria-live="polite"></p>
      </div>
    </header>
    <main id="content"></main>`,
);

const answerBox = find("#answer", HTMLSelectElement);
const againstBox = find("#against", HTMLSelectElement);
const filterBox = find("#filter", HTMLInputElement);
const changesBox = find("#changesOnly", HTMLInputElement);

let state: ToAnswers | undefined;
const collapsed = new Set<string>();

const select = (change: Partial<AnswersQuery>): void => send({ type: "query", change });

function show(next: ToAnswers): void {
  const { answers, query } = next;
  const isOtherProgram = answers?.title !== state?.answers?.title;
  state = next;
  element("header").hidden = !answers;
  if (!answers) {
    fill(element("content"), markup`<p class="note">Click <b>Run</b> above the first line of a clingo program.</p>`);
    return;
  }
  document.body.dataset.status = answers.running ? "running" : answers.status;
  document.body.classList.toggle("stale", answers.stale);
  fill(element("summary"), markup`${answers.summary}`);
  fill(element("source"), markup`${answers.title} · ${freshness(answers)}`);
  fill(element("message"), markup`${answers.message}`);
  fill(element("commands"), commandButtons(answers));
  fill(element("costs"), costs(answers));
  showControls(answers, query);
  // For the same program the box is left alone, since the user may have typed more after this query was sent.
  if (isOtherProgram) filterBox.value = query.filter;
  fill(element("content"), markup`${answers.problems.map(problem)}${answers.groups.map(group)}${remainder(answers)}`);
}

function freshness({ stale, running, onSave }: Answers): string {
  if (stale && !running) return onSave ? "save to run again" : "out of date";
  return onSave ? "runs at each save" : "stopped";
}

function commandButtons({ onSave, canFindMore }: Answers): Markup {
  const button = (command: AnswersCommand, label: string): Markup =>
    markup`<button class="quiet" data-command="${command}">${label}</button>`;
  return markup`${[
    canFindMore && button("nfa.solveMore", "Find more"),
    onSave ? button("nfa.stopSolving", "Stop") : button("nfa.solve", "Run again"),
    button("nfa.solveWith", "Run with…"),
  ]}`;
}

function costs({ answers, answer }: Answers): Markup {
  const latest = answers.filter(({ cost }) => cost.length > 0).slice(-listedCosts);
  if (latest.length === 0) return markup``;
  const steps = latest.map(
    ({ number, cost }, i) =>
      markup`${i > 0 && " → "}<button class="atom" data-answer="${number}" aria-pressed="${String(number === answer)}"
        title="Show answer ${number}">${cost.join(" ")}</button>`,
  );
  return markup`Cost ${latest[0]?.number !== 1 && "… → "}${steps}`;
}

function showControls(shown: Answers, query: AnswersQuery): void {
  const { answers, answer } = shown;
  element("controls").hidden = answer === 0;
  const options = answers.map(
    ({ number, cost }) =>
      markup`<option value="${number}">answer ${number}${cost.length > 0 && `, cost ${cost.join(" ")}`}</option>`,
  );
  fill(answerBox, markup`${options}`);
  fill(
    againstBox,
    markup`<option value="${againstLastRun}">the last run</option><option value="${againstNothing}">nothing</option>${options}`,
  );
  answerBox.value = String(answer);
  againstBox.value = String(query.against);
  if (againstBox.selectedIndex < 0) againstBox.value = String(againstNothing);
  changesBox.checked = query.changesOnly;
  fill(element("totals"), totals(shown, query));
}

function totals(shown: Answers, { filter }: AnswersQuery): Markup {
  const count = markup`${plural(shown.count, "atom")}${filter.trim() && " found"}`;
  if (!shown.against) return count;
  const difference = shown.added + shown.removed === 0 ? "no change" : changes(shown);
  return markup`${count} · ${difference} since ${shown.against}`;
}

function changes({ added, removed }: Counts): Markup {
  return markup`${[
    added > 0 && markup`<span class="good">+${formatCount(added)}</span> `,
    removed > 0 && markup`<span class="bad">−${formatCount(removed)}</span>`,
  ]}`;
}

function group(atomGroup: AtomGroup): Markup {
  const { name, count, atoms, more } = atomGroup;
  const buttons = atoms.map(
    ({ text, change }) => markup`<button class="atom ${change}" data-atom="${text}"${change && markup` title="${change}"`}>${text}</button> `,
  );
  return markup`
    <details data-group="${name}" ${!collapsed.has(name) && "open"}>
      <summary><code>${name}</code> <span class="count">${formatCount(count)}</span> ${changes(atomGroup)}</summary>
      <p>${buttons}${more > 0 && markup`<button class="atom link" data-more="${name}">${formatCount(more)} more…</button>`}</p>
    </details>`;
}

function problem({ place, message, notes }: Answers["problems"][number], index: number): Markup {
  return markup`
    <section class="problem">
      <p><button class="atom link" data-problem="${index}">${place}</button> ${message}</p>
      ${notes.length > 0 && markup`<pre>${notes.join("\n")}</pre>`}
    </section>`;
}

function remainder({ answer, groups, moreGroups }: Answers): Markup {
  if (moreGroups > 0) return markup`<p class="note">${plural(moreGroups, "more predicate")}. The filter finds them.</p>`;
  return markup`${answer > 0 && groups.length === 0 && markup`<p class="note">No atoms to show.</p>`}`;
}

window.addEventListener("message", ({ data }: MessageEvent<ToAnswers>) => show(data));

answerBox.addEventListener("change", () => select({ answer: Number(answerBox.value) }));
againstBox.addEventListener("change", () => select({ against: Number(againstBox.value) }));
filterBox.addEventListener("input", () => select({ filter: filterBox.value }));
changesBox.addEventListener("change", () => select({ changesOnly: changesBox.checked }));

// The event toggle does not bubble, so it is handled in the capture phase.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement)) return;
    const name = target.dataset.group ?? "";
    if (target.open) collapsed.delete(name);
    else collapsed.add(name);
  },
  true,
);

onClick("command", (command) => send({ type: "command", command: command as AnswersCommand }));
onClick("atom", (atom) => send({ type: "atom", atom }));
onClick("answer", (answer) => select({ answer: Number(answer) }));
onClick("step", (step) => {
  const option = answerBox.options[answerBox.selectedIndex + Number(step)];
  if (option) select({ answer: Number(option.value) });
});
onClick("more", (name) => {
  const expanded = state?.query.expanded ?? {};
  select({ expanded: { ...expanded, [name]: (expanded[name] ?? 0) + 1 } });
});
onClick("problem", (index) => {
  const location = state?.answers?.problems[Number(index)]?.location;
  if (location) send({ type: "location", location });
});

// An empty change asks for the first report, now that the page listens.
select({});
