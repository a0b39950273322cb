// It takes a real minute, which is too long for the quick tests.
import { expect, test } from "vitest";
import { connect, withWrapper } from "./server.js";

const SDK_DEFAULTS = {};

test("a long build outlasts the client's default timeout with waitSeconds", async () => {
  const { result } = await connect(withWrapper("sleep 62; exit 3"));
  const { handle, ...state } = await result("run_tests", { waitSeconds: 45 }, SDK_DEFAULTS);
  expect(state).toMatchObject({ status: "running", next: "wait_for_build", progress: { tests: 0 } });
  expect(await result("wait_for_build", { handle }, SDK_DEFAULTS)).toMatchObject({ run: { exitStatus: 3 } });
});
