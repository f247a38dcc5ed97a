// The server's additions to LSP, as docs/protocol.md describes them.

export interface Transition {
  from: number;
  symbol: string;
  to: number;
}

export interface Automaton {
  states: number;
  final: number[];
  transitions: Transition[];
}

export interface Result extends Automaton {
  uri: string;
  version: number;
  status: "minimal" | "consistent" | "none" | "unknown" | "wrong";
  lowerBound: number;
  encoding: string;
  running: boolean;
  stale: boolean;
  /** Equal for equal automata, and empty when there is none. */
  dot: string;
  summary: string;
  message?: string;
  clingoMissing: boolean;
}

/** A word's way through an automaton. */
export interface Run {
  word: string[];
  accepted: boolean;
  path: number[];
  reached: number[][];
}

export type Trace = { uri: string; dot: string } & (Run | { word?: undefined });

export interface Position {
  line: number;
  character: number;
}

export interface Word {
  text: string;
  range: { start: Position; end: Position };
}

export interface Words {
  uri: string;
  total: number;
  words: Word[];
}

/** The answer of nfa.render. */
export type Rendering = { extension: string } & ({ text: string } | { base64: string });

export interface Comparison {
  title: string;
  /** What the comparison shows, in a few sentences. It is empty while the comparison runs. */
  verdict: string;
  /** A row for each encoding. */
  totals: { title: string; columns: string[]; rows: string[][] };
  columns: string[];
  rows: string[][];
  notes: string[];
  /** An SVG document, or empty. */
  plot: string;
  running: boolean;
}
