// The worker thread in which Graphviz turns each Graph into a Drawing.

import { parentPort } from "node:worker_threads";
import { type Graph as Input, instance } from "@viz-js/viz";
import { type Drawing, type Edge, type Graph, type Point, labelSize, lineHeight, stateRadius } from "../shared/drawing";
import { columns } from "./graph";

/** The part of Graphviz's JSON that we read. Its y axis points up. */
interface Output {
  bb: string;
  objects: { name: string; pos: string }[];
  edges?: { id: string; lp: string; _draw_?: Operation[]; _hdraw_?: Operation[]; _tdraw_?: Operation[] }[];
}

interface Operation {
  points?: Point[];
}

const pointsPerInch = 72;
/** The width of a character of a monospaced font, as a share of the font's size. */
const characterWidth = 0.6;
/** A picture that is higher than this, and higher than it is wide, is laid out again with the ratio below. */
const tallHeight = 400;
const tallRatio = 0.9;
const margin = 8;
/** Room for the arrow into the initial state. */
const leftMargin = 32;

function input({ states, edges }: Graph): Input {
  const order = readingOrder(edges);
  return {
    graphAttributes: { rankdir: "LR", nodesep: 0.28, ranksep: 0.3 },
    nodeAttributes: { shape: "circle", label: "", fixedsize: true, width: (2 * stateRadius + 2) / pointsPerInch },
    edgeAttributes: { arrowsize: 0.7 },
    nodes: states.map(({ id }) => ({ name: `${id}` })),
    edges: edges.map((edge, id) => {
      const back = order.indexOf(edge.from) > order.indexOf(edge.to);
      return {
        tail: `${back ? edge.to : edge.from}`,
        head: `${back ? edge.from : edge.to}`,
        attributes: { id, dir: back ? "back" : "forward", label: { html: emptyBox(edge) } },
      };
    }),
  };
}

/** Orders states from left to right, breadth first. Graphviz would go depth first, which makes pictures much wider. */
function readingOrder(edges: Edge[]): number[] {
  const order = new Set([0]);
  // The loop also visits the states that it adds.
  for (const state of order) {
    for (const { from, to } of edges) if (from === state) order.add(to);
  }
  return [...new Set([...order, ...edges.flatMap(({ from, to }) => [from, to])])];
}

/** Keeps room for an edge's labels. Graphviz has no fonts here, and never sees the user's text. */
function emptyBox({ lines }: Edge): string {
  const width = Math.ceil((Math.max(...lines.map(columns)) + 1) * labelSize * characterWidth);
  return `<table border="0" cellpadding="0" cellspacing="0"><tr><td width="${width}" height="${lines.length * lineHeight}"></td></tr></table>`;
}

function drawing(graph: Graph, output: Output): Drawing {
  const numbers = (text = ""): number[] => text.split(",").map(Number);
  const [left = 0, bottom = 0, right = 0, top = 0] = numbers(output.bb);
  const place = ([x = 0, y = 0]: number[]): Point => [
    Math.round(10 * (x - left + leftMargin)) / 10,
    Math.round(10 * (top - y + margin)) / 10,
  ];
  const outline = (operations: Operation[] = []): Point[] => operations.flatMap(({ points = [] }) => points.map(place));
  const positions = new Map(output.objects.map(({ name, pos }) => [Number(name), pos]));
  const routes = new Map(output.edges?.map((route) => [Number(route.id), route]));
  return {
    width: Math.ceil(right - left + leftMargin + margin),
    height: Math.ceil(top - bottom + 2 * margin),
    states: graph.states.map((state) => ({ ...state, center: place(numbers(positions.get(state.id))) })),
    edges: graph.edges.map((edge, id) => {
      const route = routes.get(id);
      const arrow = outline(route?._hdraw_ ?? route?._tdraw_);
      return { ...edge, curve: outline(route?._draw_), arrow, center: place(numbers(route?.lp)) };
    }),
  };
}

void instance().then((graphviz) => {
  parentPort?.on("message", (graph: Graph) => {
    const draw = (graphAttributes = {}): Drawing =>
      drawing(graph, graphviz.renderJSON(input(graph), { graphAttributes }) as Output);
    const first = draw();
    const isTall = first.height > Math.max(first.width, tallHeight);
    // In a tall picture the edges crowd between the columns, so those are moved apart.
    parentPort?.postMessage(isTall ? draw({ ratio: tallRatio }) : first);
  });
});
