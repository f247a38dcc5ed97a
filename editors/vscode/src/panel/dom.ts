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

/**
 * Sets an element's content, and returns whether it has changed. Equal content is left in place,
 * so that the keyboard focus stays and screen readers do not read it again.
 */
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

export const formatCount = (count: number): string => count.toLocaleString("en");

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
