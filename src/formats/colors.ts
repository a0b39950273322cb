import { styleText } from "node:util";

const STYLES = ["bold", "dim", "red", "green", "yellow", "cyan"] as const;

export type Colors = Record<(typeof STYLES)[number], (text: string) => string>;

export function createColors(isOn = false): Colors {
  const painters = STYLES.map((style) => [
    style,
    (text: string) => (isOn ? styleText(style, text, { validateStream: false }) : text),
  ]);
  return Object.fromEntries(painters);
}
