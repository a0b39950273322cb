import { elixirErrors } from "./elixir.js";
import { goErrors } from "./go.js";
import { javascriptErrors } from "./javascript.js";
import type { ErrorReader, PrintedError } from "./printed-error.js";
import { pythonErrors } from "./python.js";
import { rubyErrors } from "./ruby.js";
import { rustErrors } from "./rust.js";

const READERS: ErrorReader[] = [pythonErrors, rustErrors, goErrors, elixirErrors, javascriptErrors, rubyErrors];

/** The errors in a text from any source, such as a plugin's output or a JUnit file. The JVM's are read in `jvm.ts`. */
export function printedErrors(text: string): PrintedError[] {
  return READERS.flatMap((read) => read(text));
}
