import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/folders.js";
import { connect, withSlowBuild, withWrapper } from "./server.js";

describe.concurrent("a long build", () => {
  test("makes the next one wait, is not read half-way, and keeps its result", async () => {
    const project = withWrapper("until [ -e go ]; do sleep 0.1; done; echo x >> runs; exit $(wc -l < runs)");
    const { result } = await connect(project);
    const first = await result("run_tests", { waitSeconds: 1 });
    const second = await result("run_tests", { waitSeconds: 0 });
    expect([first.status, second.status]).toEqual(["running", "queued"]);
    expect(await result("read_build")).toMatchObject({ status: "running", handle: first.handle });

    writeFiles(project, { go: "" });
    const statusOf = async ({ handle }) => (await result("wait_for_build", { handle })).run.exitStatus;
    expect([await statusOf(second), await statusOf(first), await statusOf(first)]).toEqual([2, 1, 1]);
  });

  test("goes on when a wait is given up, and stops when it is cancelled", async () => {
    const { project, started, stopped } = withSlowBuild();
    const { result, error } = await connect(project);
    const { handle } = await result("run_tests", { waitSeconds: 0 });
    await started();
    await expect(result("wait_for_build", { handle }, { timeout: 200 })).rejects.toThrow(/timed out/i);
    expect(await result("wait_for_build", { handle, waitSeconds: 0 })).toMatchObject({ status: "running" });

    expect(await result("wait_for_build", { handle, cancel: true })).toEqual({ status: "cancelled", handle });
    await stopped();
    expect(await result("wait_for_build", { handle })).toEqual({ status: "cancelled", handle });
    expect(await error("wait_for_build", { handle: "build-9" })).toContain("there is no build build-9");
  });

  test("without a handle is stopped by cancellation, is not kept, and leaves the server usable", async () => {
    const { project, started, stopped } = withSlowBuild();
    const { result, error } = await connect(project);
    const controller = new AbortController();
    const ended = result("run_tests", {}, { signal: controller.signal }).catch((problem) => problem);
    await started();
    controller.abort();
    expect(await ended).toBeInstanceOf(Error);
    await stopped();
    expect(await error("explain_finding", { id: "command" })).toContain("no earlier run");
    expect(await result("run_tests")).toMatchObject({ result: "failed", run: { exitStatus: 3 } });
  });

  test("is stopped when the client goes away", async () => {
    const { project, started, stopped } = withSlowBuild();
    const { client, result } = await connect(project);
    await result("run_tests", { waitSeconds: 0 });
    await started();
    await client.close();
    await stopped();
  });
});
