/** HTML or SVG in which all text is escaped. Only the tag `markup` makes it. */
class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

/** Fills a template. Strings are escaped, lists are joined, and false and undefined leave nothing. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: template }, ...parts.map(sourceOf)));
}

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export type { Markup };
