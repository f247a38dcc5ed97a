// Matches the states of two automata. A new result may number the same states differently, and that must not show as a change.

import { labelKey } from "../shared/marks";
import type { Automaton, Transition } from "../shared/protocol";

/** An automaton whose states need not be numbered without gaps. */
export type Aligned = Omit<Automaton, "states"> & { ids: number[] };

/** With more transitions than this in both automata together, matching would delay the picture. */
const mostTransitions = 400;

/** What two transitions on the same symbol add to the score of the pair of states at one of their ends. */
const scores = { otherEndsPaired: 10, bothLoops: 2, sameSymbol: 0.01 };

/** Gives the states of an earlier automaton the numbers of those most like them in the present one. */
export function align(before: Automaton, now: Automaton): Aligned {
  const same = renumber(before, [...Array(before.states).keys()]);
  if (before === now || before.transitions.length + now.transitions.length > mostTransitions) return same;
  const present = new Set(now.transitions.map(keyOf));
  const kept = ({ transitions, final }: Aligned): number =>
    transitions.filter((t) => present.has(keyOf(t))).length + final.filter((id) => now.final.includes(id)).length;
  const matched = renumber(before, match(before, now));
  return kept(matched) > kept(same) ? matched : same;
}

export const keyOf = ({ from, to, symbol }: Transition): string => labelKey(from, to, symbol);

function renumber({ final, transitions }: Automaton, ids: number[]): Aligned {
  const id = (state: number): number => ids[state] ?? state;
  return {
    ids,
    final: final.map(id),
    transitions: transitions.map(({ from, symbol, to }) => ({ from: id(from), symbol, to: id(to) })),
  };
}

/**
 * Returns the new number of each earlier state. It pairs the initial states first, and then greedily
 * the two states that have the most transitions in common to and from states that are paired already.
 */
function match(before: Automaton, now: Automaton): number[] {
  const paired = new Map([[0, 0]]);
  const taken = new Set([0]);
  const alike = before.transitions.flatMap((old) =>
    now.transitions.filter(({ symbol }) => symbol === old.symbol).map((t) => [old, t] as const),
  );
  for (;;) {
    const totals = new Map<number, number>();
    const addScore = (old: number, state: number, score: number): void => {
      if (paired.has(old) || taken.has(state)) return;
      const pair = old * now.states + state;
      const agreeOnFinal = before.final.includes(old) === now.final.includes(state);
      totals.set(pair, (totals.get(pair) ?? Number(agreeOnFinal)) + score);
    };
    for (const [old, t] of alike) {
      const bothLoop = old.from === old.to && t.from === t.to;
      const unpairedScore = bothLoop ? scores.bothLoops : scores.sameSymbol;
      addScore(old.to, t.to, paired.get(old.from) === t.from ? scores.otherEndsPaired : unpairedScore);
      addScore(old.from, t.from, paired.get(old.to) === t.to ? scores.otherEndsPaired : scores.sameSymbol);
    }
    if (totals.size === 0) break;
    const [pair] = [...totals].reduce((best, next) => (next[1] > best[1] ? next : best));
    paired.set(Math.floor(pair / now.states), pair % now.states);
    taken.add(pair % now.states);
  }
  const free = [...Array(Math.max(before.states, now.states)).keys()].filter((state) => !taken.has(state));
  return Array.from({ length: before.states }, (_, old) => paired.get(old) ?? free.shift() ?? old);
}
