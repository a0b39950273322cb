import type { FailureKind } from "../../model/report.js";

/** An error that Mix or the compiler printed. `places` are where it may be, the likeliest first. */
export interface MixError {
  kind: FailureKind;
  type?: string;
  message: string;
  places: { path: string; line: number; column?: number }[];
  /** The umbrella's app that was being built. */
  app?: string;
  text: string;
}

const COMPILATION_ERROR = /^== Compilation error in file (.+) ==$/;
const RAISED = /^\*\* \(([^)]{1,200})\) ?(.*)$/;
// From Elixir 1.15, each mistake is printed as it is found, and the exception only says that there were some.
const DIAGNOSTIC = /^ {0,8}error: (.+)$/;
const PLACE =
  /(?:^|└─ |found on |missing on |^ +(?:\([^()]{1,80}\) )?)([^\s:│└][^:│└]{0,300}\.(?:exs?|[hl]?eex|erl)):(\d{1,9})(?::(\d{1,9}))?/;
const ABOUT_DEPENDENCIES = /dependenc(?:y|ies)/;
const MOST_LINES = 60;

export function findMixErrors(lines: string[]): MixError[] {
  const diagnostics: MixError[] = [];
  const raised: MixError[] = [];
  let app: string | undefined;
  let isCompiling = false;
  for (const [at, line] of lines.entries()) {
    app = /^==> (\S+)$/.exec(line)?.[1] ?? app;
    isCompiling ||= COMPILATION_ERROR.test(line);
    const diagnostic = DIAGNOSTIC.exec(line)?.[1];
    const [, type, heading = ""] = RAISED.exec(line) ?? [];
    if (diagnostic) {
      const block = blockAt(lines, at, (next) => /^ {0,8}(?:error|warning): |^==|^\*\*/.test(next));
      diagnostics.push({
        kind: "compile",
        message: diagnostic,
        places: placesIn(block.slice(1)),
        app,
        text: block.join("\n"),
      });
    } else if (type && !heading.includes('"mix test" failed')) {
      const block = blockAt(lines, at, (next) => /^==|^\*\*/.test(next));
      raised.push({ ...raisedError(type, heading, block, lines.slice(0, at), isCompiling), app });
    }
  }
  const located = diagnostics.filter(({ places }) => places.length > 0);
  const failedToCompile = raised.some(({ kind }) => kind === "compile");
  return failedToCompile && located.length > 0 ? located : raised.slice(-1);
}

function blockAt(lines: string[], start: number, ends: (line: string) => boolean): string[] {
  const following = lines.slice(start + 1, start + MOST_LINES);
  const end = following.findIndex(ends);
  return [lines[start] ?? "", ...(end < 0 ? following : following.slice(0, end))];
}

function placesIn(block: string[]): MixError["places"] {
  return block.flatMap((text) => {
    const [, path, line, column] = PLACE.exec(text) ?? [];
    return path
      ? [
          {
            path: path.replace(/^.* (?:found|missing) on /, ""),
            line: Number(line),
            column: Number(column) || undefined,
          },
        ]
      : [];
  });
}

function raisedError(type: string, heading: string, block: string[], before: string[], isCompiling: boolean): MixError {
  const rest = block.slice(1);
  const firstFrame = rest.findIndex((line) => PLACE.test(line) || /^ +\|/.test(line));
  const said = [
    heading.replace(/^[^\s:]{1,300}:\d+(?::\d+)?: /, ""),
    ...(firstFrame < 0 ? rest : rest.slice(0, firstFrame)),
  ];
  const common = { type, places: placesIn([heading, ...rest]), text: block.join("\n") };
  if (type === "Mix" && ABOUT_DEPENDENCIES.test(heading)) {
    // The list of what is missing comes before the error.
    const list = before.slice(-MOST_LINES).filter((line) => /^(?:\* | {2}the | {2}lock )/.test(line));
    return { ...common, kind: "dependency", message: [...said, ...list].join("\n") };
  }
  return {
    ...common,
    kind: isCompiling || /^(?:Compile|Syntax|TokenMissing|MismatchedDelimiter)Error$/.test(type) ? "compile" : "build",
    message: said.join("\n"),
  };
}
