import type { TestRef } from "../../model/report.js";
import { isOwnPath } from "../../readers/locate/own-path.js";
import type { Options } from "../../readers/python/events.js";
import { WhyfailError } from "../../system/errors.js";
import { slashes } from "../../text/paths.js";

/**
 * What a run showed about how to select its tests again. Options also come from files and plugins, so the command alone
 * does not tell.
 */
export interface SelectorOptions extends Options {
  /** Flags that keep the run's configuration in force. */
  config?: string[];
  /** The test ended its worker silently, perhaps with status 0. Only xdist's controller reports that as a failure. */
  needsWorker?: boolean;
}

/** A test's `selector` is its options as JSON, then node ids as pytest takes them from its working folder. */
export function readSelector({ selector, key, file }: TestRef): { traits: SelectorOptions; ids: string[] } {
  const [traits = "{}", ...ids] = selector ?? ["{}", ...[key ?? file ?? []].flat()];
  return { traits: JSON.parse(traits), ids };
}

export function parseSelector(root: string, text: string): TestRef {
  const [given = ""] = text.split("::", 1);
  // pytest reads arguments from an `@file`, and imports whatever file it is given.
  if (given.startsWith("@") || !isOwnPath(root, given)) {
    throw new WhyfailError(
      `${JSON.stringify(text)} is not a test of this project`,
      "Give a path from the project's folder, as tests/test_cart.py::test_total.",
    );
  }
  return { modulePath: ".", testClass: "", name: "", file: slashes(given), selector: ["{}", text] };
}
