// Decides what a picture shows: states, merged edges, and what has changed.

import { type Change, type Edge, type Graph, type Label, spell, spellUses } from "../shared/drawing";
import { edgeKey } from "../shared/marks";
import type { Changes } from "../shared/messages";
import type { Automaton, Transition } from "../shared/protocol";
import { align, keyOf } from "./align";

/** Removed transitions are drawn only up to this many. More would make the present automaton hard to read. */
const mostRemoved = 8;
/** The width of a line of an edge's labels, in columns. */
const lineLength = 16;
/** Graphviz keeps room above a loop, but not beside it. */
const loopLineLength = 8;
const mostLines = 6;
const longestSymbol = 32;
/** An abridged symbol keeps so many characters of its start, and so many before the place where it differs from another. */
const startLength = 10;
const contextLength = 5;
/** The shares of the busiest edge's uses from which an edge is drawn heavier. */
const weightShares = [0.05, 0.2, 0.5];
/** The width of the figures that count uses, as a share of a symbol's. */
const usesWidth = 0.8;

/** Returns the graph for an export, in which no symbol is shortened or left out. */
export function fullGraphOf(automaton: Automaton): Graph {
  const { states, edges } = graphOf(automaton).graph;
  return {
    states,
    edges: edges.map((abridged) => {
      const edge = { ...abridged, labels: abridged.labels.map((label) => ({ ...label, text: spell(label.symbol) })) };
      return { ...edge, lines: wrap(edge) };
    }),
  };
}

/** Returns the graph for the screen, with the differences from an earlier automaton marked. */
export function graphOf(now: Automaton, earlier = now): { graph: Graph; changes?: Changes } {
  const before = align(earlier, now);
  const added = without(now.transitions, before.transitions);
  const removed = without(before.transitions, now.transitions);
  const removedAreDrawn = removed.size <= mostRemoved;
  const drawnRemoved = removedAreDrawn ? [...removed] : [];
  const drawn = [...now.transitions, ...drawnRemoved];
  const texts = textsOf(drawn.map(({ symbol }) => symbol));
  const edges = edgesOf(drawn, (t, i) => ({
    symbol: t.symbol,
    text: texts.get(t.symbol) ?? "",
    isClass: Object.hasOwn(now.classes ?? {}, t.symbol),
    uses: now.uses?.[i],
    change: change(!added.has(t), !removed.has(t)),
  }));
  const ids = new Set([...Array(now.states).keys(), ...drawnRemoved.flatMap(({ from, to }) => [from, to])]);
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

/** Shortens a long symbol to its start and the part from a position on, which is its end unless one is given. */
function abridge(symbol: string, from = Infinity): string {
  const characters = Array.from(spell(symbol));
  if (characters.length <= longestSymbol) return characters.join("");
  const partLength = longestSymbol - startLength - 1;
  const first = Math.max(startLength, Math.min(from, characters.length - partLength));
  const part = characters.slice(first, first + partLength).join("");
  return `${characters.slice(0, startLength).join("")}…${part}${first + partLength < characters.length ? "…" : ""}`;
}

function commonStart(symbols: string[]): number {
  const [first = [], ...others] = symbols.map((symbol) => Array.from(spell(symbol)));
  const differs = first.findIndex((character, i) => others.some((other) => other[i] !== character));
  return differs < 0 ? first.length : differs;
}

/**
 * Returns the text to draw for each symbol. Symbols whose short forms are equal show the part where they differ.
 * If those are still equal, they are drawn in full.
 */
function textsOf(symbols: string[]): Map<string, string> {
  const texts = new Map(symbols.map((symbol) => [symbol, abridge(symbol)]));
  const lookalikes = (): string[][] => {
    const groups = new Map<string, string[]>();
    for (const [symbol, text] of texts) groups.set(text, [...(groups.get(text) ?? []), symbol]);
    return [...groups.values()].filter((group) => group.length > 1);
  };
  for (const group of lookalikes()) {
    const from = commonStart(group) - contextLength;
    for (const symbol of group) texts.set(symbol, abridge(symbol, from));
  }
  for (const symbol of lookalikes().flat()) texts.set(symbol, spell(symbol));
  return texts;
}

function edgesOf(transitions: Transition[], labelOf: (transition: Transition, index: number) => Label): Edge[] {
  const edges = new Map<string, Omit<Edge, "lines">>();
  for (const [i, transition] of transitions.entries()) {
    const { from, to } = transition;
    const label = labelOf(transition, i);
    const edge = edges.get(edgeKey(from, to)) ?? { from, to, labels: [], change: label.change };
    edge.labels.push(label);
    if (edge.change !== label.change) edge.change = undefined;
    edges.set(edgeKey(from, to), edge);
  }
  const mostUses = [...edges.values()].reduce((most, edge) => Math.max(most, usesOf(edge)), 0);
  return [...edges.values()].map((edge) => ({
    ...edge,
    weight: mostUses > 0 ? weightOf(usesOf(edge), mostUses) : undefined,
    lines: wrap(edge).slice(0, mostLines),
  }));
}

function usesOf({ labels }: Pick<Edge, "labels">): number {
  return labels.reduce((sum, { uses = 0 }) => sum + uses, 0);
}

/** Returns an edge's weight. It is at most the number of digits of its uses, so that a few uses never make a heavy line. */
function weightOf(uses: number, mostUses: number): number {
  const sharesReached = weightShares.filter((share) => uses >= share * mostUses).length;
  return Math.min(sharesReached, String(uses).length);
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
  const symbols = line.map(({ text }) => text).join(", ");
  const uses = line.map(spellUses).join("");
  return symbols.replace(/[\u2e80-\u{10ffff}]/gu, "ww").length + usesWidth * uses.length;
}
