import type { FromAnswers, FromPanel } from "../shared/messages";
import type { Markup } from "../shared/markup";

const editor = acquireVsCodeApi();

export function send(message: FromPanel | FromAnswers): void {
  editor.postMessage(message);
}

export function find<T extends Element>(selector: string, type: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

export const element = (id: string): HTMLElement => find(`#${id}`, HTMLElement);

const contents = new WeakMap<Element, string>();

/** Replaces an element's content and returns true, unless it is the same: that keeps focus, and screen readers quiet. */
export function fill(parent: Element, content: Markup): boolean {
  if (contents.get(parent) === content.source) return false;
  contents.set(parent, content.source);
  parent.innerHTML = content.source;
  return true;
}

/** Calls a handler with the value of the attribute data-NAME, on each click on an element that has it. */
export function onClick(name: string, handler: (value: string) => void): void {
  document.addEventListener("click", ({ target }) => {
    const value = target instanceof Element && target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    if (typeof value === "string") handler(value);
  });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
