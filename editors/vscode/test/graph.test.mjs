// What the panel marks as changed. This needs no editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";

const [bundle] = buildSync({ entryPoints: ["src/host/graph.ts"], bundle: true, format: "esm", write: false }).outputFiles;
const { graphOf } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

/** Reads transitions such as "0a1 1b2". */
function automaton(states, final, text) {
  const transitions = text.split(" ").map(([from, symbol, to]) => ({ from: Number(from), symbol, to: Number(to) }));
  return { states, final, transitions };
}

const changed = (parts) => parts.filter(({ change }) => change);

test("a state that comes in between is the only new one", () => {
  const small = automaton(3, [2], "0b1 1c2 2b1");
  const large = automaton(4, [3], "0a1 0b2 1d2 2c3 3b2");
  const grown = graphOf(large, small);
  assert.deepEqual(grown.changes, { added: 2, removed: 0, removedAreDrawn: true });
  assert.deepEqual(changed(grown.graph.states), [{ id: 1, final: false, change: "added", finalChange: undefined }]);
  const shrunk = graphOf(small, large);
  assert.deepEqual(
    changed(shrunk.graph.edges).map(({ from, to, change }) => `${from} ${to} ${change}`),
    ["0 3 removed", "3 1 removed"],
  );
});

test("other numbers for the states of a deterministic automaton are no change", () => {
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  for (let round = 0; round < 200; round++) {
    const states = 2 + random(9);
    const numbers = [0];
    for (let state = 1; state < states; state++) numbers.splice(1 + random(state), 0, state);
    const transitions = numbers.flatMap((_, from) => [
      { from, symbol: "a", to: (from + 1) % states },
      { from, symbol: "b", to: random(states) },
    ]);
    const final = random(states);
    const renumbered = transitions.map(({ from, symbol, to }) => ({ from: numbers[from], symbol, to: numbers[to] }));
    const { changes } = graphOf({ states, final: [numbers[final]], transitions: renumbered }, { states, final: [final], transitions });
    assert.equal(changes, undefined, JSON.stringify(transitions));
  }
});

test("symbols that differ never look the same", () => {
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  for (let round = 0; round < 200; round++) {
    const symbol = () => "x".repeat(random(60)) + "yz"[random(2)] + "x".repeat(random(60));
    const symbols = [...new Set(Array.from({ length: 1 + random(8) }, symbol))];
    const [{ labels }] = graphOf({ states: 1, final: [], transitions: symbols.map((symbol) => ({ from: 0, symbol, to: 0 })) }).graph.edges;
    assert.equal(new Set(labels.map(({ text }) => text)).size, symbols.length, symbols.join(" "));
  }
});
