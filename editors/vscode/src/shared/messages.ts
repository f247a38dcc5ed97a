// What the extension and its pages say to each other.

import type { Drawing } from "./drawing";
import type { Answers, AnswersQuery, Location, Reply, Result, Run, Word, Words } from "./protocol";

/** How many transitions differ from the previous result. */
export interface Changes {
  added: number;
  removed: number;
  removedAreDrawn: boolean;
}

export interface View {
  name: string;
  result: Result;
  trusted: boolean;
  /** The user is in an encoding, and not in its sample. */
  inEncoding: boolean;
  drawing?: Drawing;
  /** Why an automaton has no drawing. */
  failure?: string;
  changes?: Changes;
}

export type ToPanel =
  | { type: "view"; view?: View }
  | { type: "run"; typed: boolean; run?: Run; error?: string }
  | { type: "words"; from: number; to: number; words: Words }
  | { type: "reply"; reply?: Reply; isAwaited: boolean };

export type Action =
  "learn" | "cancel" | "export" | "verify" | "compare" | "newSample" | "installClingo" | "settings" | "trust";

export type Question = "why" | "enough" | "settle";

export type FromPanel =
  | { type: "ready" }
  | { type: "action"; action: Action }
  | { type: "word"; text: string }
  | { type: "words"; from: number; to: number }
  | { type: "reveal"; word: Word }
  | { type: "ask"; question: Question }
  | { type: "label"; positive: boolean }
  | { type: "dismissReply" }
  | { type: "dismissChanges" };

/** The only message that the page of answer sets receives. */
export interface ToAnswers {
  answers?: Answers;
  query: AnswersQuery;
}

export type AnswersCommand = "nfa.solve" | "nfa.solveWith" | "nfa.solveMore" | "nfa.stopSolving";

export type FromAnswers =
  | { type: "query"; change: Partial<AnswersQuery> }
  | { type: "command"; command: AnswersCommand }
  | { type: "atom"; atom: string }
  | { type: "location"; location: Location };
