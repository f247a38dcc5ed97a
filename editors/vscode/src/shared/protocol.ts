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
  /** For each transition, how often the positive words take it. */
  uses?: number[];
  /** By the symbol that stands for each class, its members. */
  classes?: Record<string, string[]>;
}

export interface Result extends Automaton {
  uri: string;
  version: number;
  status: "minimal" | "consistent" | "none" | "unknown" | "wrong";
  lowerBound: number;
  encoding: string;
  running: boolean;
  stale: boolean;
  /** Errors prevent a run. Any automaton is from before them. */
  blocked: boolean;
  goal?: "likeliest";
  /** A warning that the automaton does little more than memorise the sample. */
  note?: string;
  /** Equal for equal automata, and empty when there is none. */
  dot: string;
  summary: string;
  message?: string;
  clingoMissing: boolean;
  canInstall: boolean;
  unsound: boolean;
}

/** The run of an automaton on a word. */
export interface Run {
  word: string[];
  /** The word as the automaton reads it, if classes take the place of some symbols. */
  symbols?: string[];
  accepted: boolean;
  path: number[];
  reached: number[][];
}

export type Trace = { uri: string; dot: string } & (Run | { word?: undefined });

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface Word {
  text: string;
  range: Range;
}

export interface Words {
  uri: string;
  total: number;
  words: Word[];
}

/** The answer to a question about a result. */
export interface Reply {
  uri: string;
  version: number;
  question: string;
  message: string;
  words: (Word & { note?: string })[];
  /** A word whose label would tell two fitting automata apart. */
  proposal?: { text: string; word: string[] };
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

export interface AnswersChanged {
  uri: string;
  /** The user has asked to see the answers. */
  reveal: boolean;
}

export const againstLastRun = 0;
export const againstNothing = -1;

/** The params of nfa/answers, besides the URI. */
export interface AnswersQuery {
  /** The number of the answer to show. 0 stands for the first one or, with costs, the best. */
  answer: number;
  /** An answer's number, or one of the two constants above. */
  against: number;
  filter: string;
  changesOnly: boolean;
  /** By the name of a group, how often the user has asked for more of it. */
  expanded: Record<string, number>;
}

export interface Counts {
  count: number;
  added: number;
  removed: number;
}

export interface AtomGroup extends Counts {
  name: string;
  atoms: { text: string; change?: "added" | "removed" }[];
  more: number;
}

export interface Answers extends Counts {
  uri: string;
  title: string;
  status: "satisfiable" | "optimal" | "unsatisfiable" | "unknown";
  summary: string;
  message: string;
  running: boolean;
  stale: boolean;
  onSave: boolean;
  canFindMore: boolean;
  answers: { number: number; cost: number[] }[];
  /** The number of the answer whose atoms are in the groups, or 0 if there is none. */
  answer: number;
  /** What the answer is compared with, such as "answer 2", or empty. */
  against: string;
  groups: AtomGroup[];
  moreGroups: number;
  problems: { location: Location; place: string; message: string; notes: string[] }[];
}
