import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Drawing, Graph } from "../shared/drawing";

const mostEdges = 500;
const timeLimitMs = 20_000;
const cacheSize = 16;

/** Lays out graphs, one at a time, in a thread that can be stopped: on a dense graph Graphviz may take minutes. */
export class Layout {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly cache = new Map<string, Promise<Drawing>>();

  /** Returns the drawing, or throws an error whose message is meant for the user. */
  async draw(graph: Graph): Promise<Drawing> {
    if (graph.edges.length > mostEdges) {
      throw new Error(`This automaton is too large to draw. It has ${graph.edges.length} edges, and the limit is ${mostEdges}.`);
    }
    const key = JSON.stringify(graph);
    let drawing = this.cache.get(key);
    if (!drawing) {
      drawing = this.queue.then(() => this.run(graph));
      this.queue = drawing.catch(() => undefined);
      // A Map keeps the order of insertion, so this drops the oldest drawings.
      for (const old of [...this.cache.keys()].slice(0, 1 - cacheSize)) this.cache.delete(old);
      this.cache.set(key, drawing);
    }
    return drawing;
  }

  private async run(graph: Graph): Promise<Drawing> {
    this.worker ??= new Worker(join(__dirname, "graphviz.js"));
    this.worker.postMessage(graph);
    const signal = AbortSignal.timeout(timeLimitMs);
    try {
      const [drawing] = (await once(this.worker, "message", { signal })) as [Drawing];
      return drawing;
    } catch (cause) {
      this.dispose();
      const reason = signal.aborted ? `within ${timeLimitMs / 1000} seconds` : `(${String(cause)})`;
      throw new Error(`Graphviz could not lay out this automaton ${reason}.`, { cause });
    }
  }

  dispose(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
