import type { Runner } from "../model/runner.js";
import { cargo } from "./cargo/runner.js";
import { dotnet } from "./dotnet/runner.js";
import { exunit } from "./exunit/runner.js";
import { generic } from "./generic/runner.js";
import { go } from "./go/runner.js";
import { gradle } from "./gradle/runner.js";
import { jest } from "./jest/runner.js";
import { maven } from "./maven/runner.js";
import { minitest } from "./minitest/runner.js";
import { mocha } from "./mocha/runner.js";
import { nodeTest } from "./node-test/runner.js";
import { phpunit } from "./phpunit/runner.js";
import { playwright } from "./playwright/runner.js";
import { pytest } from "./pytest/runner.js";
import { rspec } from "./rspec/runner.js";
import { unittest } from "./unittest/runner.js";
import { vitest } from "./vitest/runner.js";

/** Where a folder is a project of several, the first one runs its tests. */
export const RUNNERS: Runner[] = [
  maven,
  gradle,
  exunit,
  go,
  cargo,
  pytest,
  unittest,
  vitest,
  jest,
  mocha,
  nodeTest,
  rspec,
  minitest,
  phpunit,
  playwright,
  dotnet,
];

/** For a command or reports that no other runner knows. */
export const FALLBACK: Runner = generic;
