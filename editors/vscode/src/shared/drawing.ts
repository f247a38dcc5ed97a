// An automaton that is laid out, in pixels from the top left corner.

export type Change = "added" | "removed";
export type Point = [x: number, y: number];

export interface State {
  id: number;
  final: boolean;
  change?: Change;
  /** The state has become final, or has ceased to be. */
  finalChange?: Change;
}

export interface Label {
  symbol: string;
  text: string;
  change?: Change;
}

/** All transitions from one state to another. */
export interface Edge {
  from: number;
  to: number;
  /** Set if the whole edge has come or gone. */
  change?: Change;
  labels: Label[];
  /** The labels that there is room for, line by line. */
  lines: Label[][];
}

export interface Graph {
  states: State[];
  edges: Edge[];
}

export interface Drawing {
  width: number;
  height: number;
  states: (State & { center: Point })[];
  edges: (Edge & { curve: Point[]; arrow: Point[]; center: Point })[];
}

export const stateRadius = 20;
export const labelSize = 14;
export const lineHeight = 17;

const longestSymbol = 32;

/** Spells a symbol so that blanks, commas and control characters can be seen. */
export function spell(symbol: string): string {
  const text = /^[^\s\p{Cc},"]+$/u.test(symbol) ? symbol : JSON.stringify(symbol);
  const characters = Array.from(text);
  return characters.length > longestSymbol ? characters.slice(0, longestSymbol - 1).join("") + "…" : text;
}
