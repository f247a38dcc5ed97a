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
  /** The symbol as it is drawn, which may be abridged. */
  text: string;
  isClass: boolean;
  /** How often the positive words take the transition. */
  uses?: number;
  change?: Change;
}

/** All transitions from one state to another. */
export interface Edge {
  from: number;
  to: number;
  /** Set if the whole edge has come or gone. */
  change?: Change;
  /** From 0 to 3, by how often it is used. */
  weight?: number;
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

/** Spells a symbol so that blanks, commas and control characters can be seen. */
export function spell(symbol: string): string {
  return /^[^\s\p{Cc},"]+$/u.test(symbol) ? symbol : JSON.stringify(symbol);
}

/** Spells how often a transition is used, to follow its symbol. */
export function spellUses({ uses }: Label): string {
  return uses === undefined ? "" : `×${uses}`;
}
