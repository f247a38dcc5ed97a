// Decides what a picture shows: states, merged edges, and what has changed.

import { type Change, type Edge, type Graph, type Label, spell } from "../shared/drawing";
import { edgeKey } from "../shared/marks";
import type { Changes } from "../shared/messages";
import type { Automaton, Transition } from "../shared/protocol";
import { align, keyOf } from "./align";

/** More removed transitions than this would bury the automaton that is there. */
const mostRemoved = 8;
const lineLength = 16;
/** Graphviz keeps room above a loop, but not beside it. */
const loopLineLength = 8;
const mostLines = 6;

export function graphOf(now: Automaton, earlier = now): { graph: Graph; changes?: Changes } {
  const before = align(earlier, now);
  const added = without(now.transitions, before.transitions);
  const removed = without(before.transitions, now.transitions);
  const removedAreDrawn = removed.size <= mostRemoved;
  const ghosts = removedAreDrawn ? [...removed] : [];
  const edges = edgesOf([...now.transitions, ...ghosts], (t) => change(!added.has(t), !removed.has(t)));
  const ids = new Set([...Array(now.states).keys(), ...ghosts.flatMap(({ from, to }) => [from, to])]);
  const states = [...ids].map((id) => ({
    id,
    final: now.final.includes(id),
    change: change(before.ids.includes(id), id < now.states),
    finalChange: change(before.final.includes(id), now.final.includes(id)),
  }));
  const changed = added.size + removed.size > 0 || states.some((state) => state.finalChange);
  const changes = changed ? { added: added.size, removed: removed.size, removedAreDrawn } : undefined;
  return { graph: { states, edges }, changes };
}

function change(was: boolean, is: boolean): Change | undefined {
  if (was === is) return undefined;
  return is ? "added" : "removed";
}

function without(some: Transition[], others: Transition[]): Set<Transition> {
  const keys = new Set(others.map(keyOf));
  return new Set(some.filter((transition) => !keys.has(keyOf(transition))));
}

function edgesOf(transitions: Transition[], changeOf: (transition: Transition) => Change | undefined): Edge[] {
  const edges = new Map<string, Omit<Edge, "lines">>();
  for (const transition of transitions) {
    const { from, to, symbol } = transition;
    const label = { symbol, text: spell(symbol), change: changeOf(transition) };
    const edge = edges.get(edgeKey(from, to)) ?? { from, to, labels: [], change: label.change };
    edge.labels.push(label);
    if (edge.change !== label.change) edge.change = undefined;
    edges.set(edgeKey(from, to), edge);
  }
  return [...edges.values()].map((edge) => ({ ...edge, lines: wrap(edge).slice(0, mostLines) }));
}

function wrap({ from, to, labels }: Omit<Edge, "lines">): Label[][] {
  const room = from === to ? loopLineLength : lineLength;
  const lines: Label[][] = [];
  for (const label of labels) {
    const line = lines.at(-1);
    if (line && columns([...line, label]) <= room) line.push(label);
    else lines.push([label]);
  }
  return lines;
}

/** Estimates a line's width in a monospaced font, in which East Asian characters and emoji take two columns. */
export function columns(line: Label[]): number {
  return line
    .map(({ text }) => text)
    .join(", ")
    .replace(/[\u2e80-\u{10ffff}]/gu, "ww").length;
}
