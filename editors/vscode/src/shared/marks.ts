import type { Run } from "./protocol";

type Mark = "path" | "current" | "reached" | "rejected";

/** The highlights of a word's run, by the key of each state, edge and label. */
export type Marks = Map<string, Mark>;

export const stateKey = (state: number): string => `${state}`;
export const edgeKey = (from: number, to: number): string => `${from} ${to}`;
export const labelKey = (from: number, to: number, symbol: string): string =>
  `${from} ${to} ${encodeURIComponent(symbol)}`;

/** Marks a run after some of its symbols, or after all of them. */
export function marksOf(run: Run, steps = run.word.length): Marks {
  const marks: Marks = new Map();
  const finished = steps === run.word.length;
  const path = run.path.slice(0, steps + 1);
  for (const [i, to] of path.entries()) {
    const from = path[i - 1];
    const symbol = (run.symbols ?? run.word)[i - 1];
    marks.set(stateKey(to), "path");
    if (from !== undefined && symbol !== undefined) {
      const mark = i === steps && !finished ? "current" : "path";
      marks.set(edgeKey(from, to), mark).set(labelKey(from, to, symbol), mark);
    }
  }
  for (const state of run.reached[steps] ?? []) marks.set(stateKey(state), "reached");
  const failed = path.length <= steps || (finished && !run.accepted);
  return marks.set(stateKey(path.at(-1) ?? 0), failed ? "rejected" : "current");
}
