// A drawing as an SVG document of its own, which can see neither the editor's theme nor a style sheet.

import { ColorThemeKind, window } from "vscode";
import type { Drawing } from "../shared/drawing";
import type { Marks } from "../shared/marks";
import { markup } from "../shared/markup";
import { picture } from "../shared/picture";
import pictureStyle from "../shared/picture.css";
import printStyle from "./print.css";

const palettes: Record<ColorThemeKind, string> = {
  [ColorThemeKind.Light]: "--ink:#24292f;--paper:#fff;--accent:#0a66d0;--removed:#c72e2e",
  [ColorThemeKind.Dark]: "--ink:#d8dadd;--paper:#202020;--accent:#4daafc;--removed:#f48771",
  [ColorThemeKind.HighContrast]: "--ink:#fff;--paper:#000;--accent:#21a6ff;--removed:#f48771;--strength:100%",
  [ColorThemeKind.HighContrastLight]: "--ink:#000;--paper:#fff;--accent:#0f4a85;--removed:#b5200d;--strength:100%",
};

export function themedImage(drawing: Drawing, marks: Marks | undefined, scale: number): string {
  return image(drawing, marks, scale, `svg{${palettes[window.activeColorTheme.kind]}}${pictureStyle}`);
}

export function printImage(drawing: Drawing): string {
  return image(drawing, undefined, 1, printStyle);
}

function image(drawing: Drawing, marks: Marks | undefined, scale: number, style: string): string {
  const { width, height } = drawing;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"
    width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}">
    <style>${style}</style>${picture(drawing, marks)}</svg>`.source;
}

export function dataUri(svg: string): string {
  return `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
}
