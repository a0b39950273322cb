import type { Position, PrintedError } from "./printed-error.js";

/** `# ./lib/cart.rb:5:in 'total'`, with or without RSpec's `#` and the method. */
export const RUBY_FRAME = /^\s*(?:# +|from )?((?:[A-Za-z]:)?[^\s:#][^:]{0,400}\.\w{1,8}):(\d{1,9})(?::in [`'].*)?$/;

export function rubyPositions(lines: string[]): Position[] {
  return lines.flatMap((text) => {
    const [, path, line] = RUBY_FRAME.exec(text) ?? [];
    return path ? { path: path.replace(/^\.\//, ""), line: Number(line) } : [];
  });
}

/** `lib/cart.rb:5:in 'total': no price (KeyError)` */
const UNCAUGHT = /^([^\s:][^:\n]{0,400}):(\d{1,9}):in [`'][^'\n]{0,300}': (.{1,2000}) \(([A-Z][\w:]*)\)$/;
const MOST_LINES = 60;

export function rubyErrors(text: string): PrintedError[] {
  if (!text.includes(":in ")) return [];
  const lines = text.split(/\r?\n/);
  return lines.flatMap((first, at) => {
    const [, path, line, message = "", type] = UNCAUGHT.exec(first) ?? [];
    if (!path) return [];
    const following = lines.slice(at + 1, at + MOST_LINES);
    const end = following.findIndex((it) => /^\S/.test(it));
    const rest = end < 0 ? following : following.slice(0, end);
    const positions = [{ path, line: Number(line) }, ...rubyPositions(rest)].filter(
      (it) => !/\/(?:gems|ruby)\//.test(it.path),
    );
    return { type, message, positions, text: [first, ...rest].join("\n").trimEnd() };
  });
}
