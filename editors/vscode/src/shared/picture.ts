// A drawing as SVG, for the panel, the hover and files. Its style is in picture.css.

import { type Drawing, type Point, lineHeight, spell, spellUses, stateRadius } from "./drawing";
import { type Marks, edgeKey, labelKey, stateKey } from "./marks";
import { type Markup, markup } from "./markup";

type State = Drawing["states"][number];
type Edge = Drawing["edges"][number];

/** When a picture is shrunk, its labels shrink less, except those with more characters than this: they would overlap. */
const longText = 16;

export function picture(drawing: Drawing, marks: Marks = new Map()): Markup {
  return markup`<g class="picture${marks.size > 0 && " traced"}">${[
    drawing.edges.map((edge) => edgePicture(edge, marks)),
    drawing.states.map((state) => statePicture(state, marks)),
  ]}</g>`;
}

/** Names an edge, such as "q0 → q1 on a, b". */
export function describe(edge: Edge): string {
  const labels = edge.labels.map(({ symbol, change }) => spell(symbol) + (change ? ` (${change})` : ""));
  return `q${edge.from} → q${edge.to} on ${labels.join(", ")}`;
}

/** Returns the attributes by which a state, an edge or a label is styled, found and marked. */
function attributes(classes: (string | undefined)[], key: string, marks: Marks): Markup {
  const mark = marks.get(key);
  return markup`class="${classes.join(" ").trim()}" data-key="${key}"${mark && markup` data-mark="${mark}"`}`;
}

const points = (list: Point[]): string => list.join(" ");

function statePicture(state: State, marks: Marks): Markup {
  const start = markup`<path class="start" d="M${-stateRadius - 26},0h18m0,-3.5l7,3.5l-7,3.5z"/>`;
  const ring = markup`<circle class="ring ${state.finalChange}" r="${stateRadius - 4}"/>`;
  return markup`<g ${attributes(["state", state.change], stateKey(state.id), marks)} transform="translate(${points([state.center])})">${[
    state.id === 0 && start,
    markup`<circle class="disc" r="${stateRadius}"/>`,
    (state.final || state.finalChange) && ring,
    markup`<text dy=".35em">q${state.id}</text>`,
  ]}</g>`;
}

function edgePicture(edge: Edge, marks: Marks): Markup {
  const curve = `M${points(edge.curve.slice(0, 1))}C${points(edge.curve.slice(1))}`;
  return markup`<g ${attributes(["edge", edge.change], edgeKey(edge.from, edge.to), marks)} data-weight="${edge.weight}">${[
    markup`<title>${describe(edge)}</title>`,
    markup`<path class="halo" d="${curve}"/><path class="line" d="${curve}"/>`,
    markup`<polygon points="${points(edge.arrow)}"/>`,
    labelPictures(edge, marks),
  ]}</g>`;
}

function labelPictures({ from, to, labels, lines, center: [x, y] }: Edge, marks: Marks): Markup[] {
  const hidden = labels.length - lines.flat().length;
  return lines.map((line, row) => {
    const spans = line.map((label, i) => {
      const classes = ["label", label.change, label.isClass ? "class" : undefined];
      return [
        i > 0 && ", ",
        markup`<tspan ${attributes(classes, labelKey(from, to, label.symbol), marks)}>${label.text}</tspan>`,
        label.uses !== undefined && markup`<tspan class="uses" dx="2">${spellUses(label)}</tspan>`,
      ];
    });
    const ending = row < lines.length - 1 ? "," : hidden > 0 && ", …";
    const isLong = line.some(({ text }) => text.length > longText);
    return markup`<text class="${isLong && "long"}" x="${x}" y="${y + (row - (lines.length - 1) / 2) * lineHeight}" dy=".2em">${spans}${ending}</text>`;
  });
}
