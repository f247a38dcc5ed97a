// A new result may number the same states differently. That is no change to show.

import { labelKey } from "../shared/marks";
import type { Automaton, Transition } from "../shared/protocol";

/** An automaton whose states need not be numbered without gaps. */
export type Aligned = Omit<Automaton, "states"> & { ids: number[] };

/** Of both automata together. Past that, matching would hold up the picture. */
const mostTransitions = 400;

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

/** Pairs the initial states, and then again and again the two with the most transitions to and from paired ones. */
function match(before: Automaton, now: Automaton): number[] {
  const paired = new Map([[0, 0]]);
  const taken = new Set([0]);
  const alike = before.transitions.flatMap((old) =>
    now.transitions.filter(({ symbol }) => symbol === old.symbol).map((t) => [old, t] as const),
  );
  for (;;) {
    const votes = new Map<number, number>();
    const vote = (old: number, state: number, weight: number): void => {
      if (paired.has(old) || taken.has(state)) return;
      const pair = old * now.states + state;
      votes.set(pair, (votes.get(pair) ?? Number(before.final.includes(old) === now.final.includes(state))) + weight);
    };
    for (const [old, t] of alike) {
      const loops = old.from === old.to && t.from === t.to;
      vote(old.to, t.to, paired.get(old.from) === t.from ? 10 : loops ? 2 : 0.01);
      vote(old.from, t.from, paired.get(old.to) === t.to ? 10 : 0.01);
    }
    if (votes.size === 0) break;
    const [pair] = [...votes].reduce((best, next) => (next[1] > best[1] ? next : best));
    paired.set(Math.floor(pair / now.states), pair % now.states);
    taken.add(pair % now.states);
  }
  const free = [...Array(Math.max(before.states, now.states)).keys()].filter((state) => !taken.has(state));
  return Array.from({ length: before.states }, (_, old) => paired.get(old) ?? free.shift() ?? old);
}
