// The worker thread in which Graphviz turns each Graph into a Drawing.

import { parentPort } from "node:worker_threads";
import { type Graph as Input, instance } from "@viz-js/viz";
import { type Drawing, type Edge, type Graph, type Point, labelSize, lineHeight, stateRadius } from "../shared/drawing";
import { columns } from "./graph";

/** The part of Graphviz's JSON that we read. Its y axis points up. */
interface Output {
  bb: string;
  objects: { name: string; pos: string }[];
  edges?: { id: string; lp: string; _draw_: Operation[]; _hdraw_: Operation[] }[];
}

interface Operation {
  points?: Point[];
}

const pointsPerInch = 72;
const margin = 8;
/** Room for the arrow into the initial state. */
const leftMargin = 32;

function input({ states, edges }: Graph): Input {
  return {
    graphAttributes: { rankdir: "LR", nodesep: 0.28, ranksep: 0.25 },
    nodeAttributes: { shape: "circle", label: "", fixedsize: true, width: (2 * stateRadius + 2) / pointsPerInch },
    edgeAttributes: { arrowsize: 0.7 },
    nodes: states.map(({ id }) => ({ name: `${id}` })),
    edges: edges.map((edge, id) => ({
      tail: `${edge.from}`,
      head: `${edge.to}`,
      attributes: { id, label: { html: emptyBox(edge) } },
    })),
  };
}

/** Keeps room for an edge's labels. Graphviz has no fonts here, and never sees the user's text. */
function emptyBox({ lines }: Edge): string {
  const width = Math.ceil((Math.max(...lines.map(columns)) + 1) * labelSize * 0.6);
  return `<table border="0" cellpadding="0" cellspacing="0"><tr><td width="${width}" height="${lines.length * lineHeight}"></td></tr></table>`;
}

function drawing(graph: Graph, output: Output): Drawing {
  const numbers = (text = ""): number[] => text.split(",").map(Number);
  const [left = 0, bottom = 0, right = 0, top = 0] = numbers(output.bb);
  const place = ([x = 0, y = 0]: number[]): Point => [Math.round(10 * (x - left + leftMargin)) / 10, Math.round(10 * (top - y + margin)) / 10];
  const outline = (operations: Operation[] = []): Point[] => operations.flatMap(({ points = [] }) => points.map(place));
  const positions = new Map(output.objects.map(({ name, pos }) => [Number(name), pos]));
  const routes = new Map(output.edges?.map((route) => [Number(route.id), route]));
  return {
    width: Math.ceil(right - left + leftMargin + margin),
    height: Math.ceil(top - bottom + 2 * margin),
    states: graph.states.map((state) => ({ ...state, center: place(numbers(positions.get(state.id))) })),
    edges: graph.edges.map((edge, id) => {
      const route = routes.get(id);
      return { ...edge, curve: outline(route?._draw_), arrow: outline(route?._hdraw_), center: place(numbers(route?.lp)) };
    }),
  };
}

void instance().then((graphviz) => {
  parentPort?.on("message", (graph: Graph) => {
    parentPort?.postMessage(drawing(graph, graphviz.renderJSON(input(graph)) as Output));
  });
});
