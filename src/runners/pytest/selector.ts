import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { TestRef } from "../../model/report.js";
import type { Options } from "../../readers/python/events.js";
import { WhyfailError } from "../../system/errors.js";
import { statOf } from "../../system/files.js";
import { isAbsoluteAnywhere, slashes } from "../../text/paths.js";

/** What only a run tells about selecting its tests again, since options also come from files and plugins. */
export interface Traits extends Options {
  /** Flags that keep the run's configuration in force. */
  config?: string[];
  /** The test ended its worker without a word, maybe with status 0, which only a controller takes for a failure. */
  needsWorker?: boolean;
}

/** A test's `selector` is its traits as JSON, then node ids as pytest takes them from its working folder. */
export function readSelector({ selector, key, file }: TestRef): { traits: Traits; ids: string[] } {
  const [traits = "{}", ...ids] = selector ?? ["{}", ...[key ?? file ?? []].flat()];
  return { traits: JSON.parse(traits), ids };
}

export function parseSelector(root: string, text: string): TestRef {
  const [given = ""] = text.split("::", 1);
  if (!isOwnPath(root, given)) {
    throw new WhyfailError(
      `${JSON.stringify(text)} is not a test of this project`,
      "Give a path from the project's folder, as tests/test_cart.py::test_total.",
    );
  }
  return { modulePath: ".", testClass: "", name: "", file: slashes(given), selector: ["{}", text] };
}

/** pytest reads arguments from an `@file`, and imports whatever file it is given. */
function isOwnPath(root: string, given: string): boolean {
  const path = join(root, given);
  if (/^(?:[-@]|$)/.test(given) || isAbsoluteAnywhere(given) || !statOf(path)) return false;
  return join(realpathSync.native(path), sep).startsWith(join(realpathSync.native(root), sep));
}
