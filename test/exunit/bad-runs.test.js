import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { testDocument } from "../test-json/schema.js";
import { describeEachRecording } from "./replay.js";
import { BAD_RUNS } from "./runs.js";
import { shop } from "./scenarios.js";

describeEachRecording("a bad run", (replayed, version) => {
  test.each(Object.keys(BAD_RUNS))("%s fails with its cause", async (name) => {
    const [, [kind, message, place]] = BAD_RUNS[name];
    const { errors, summary } = (await replayed(name)).document;
    expect(errors).toEqual([expect.objectContaining({ kind, message: expect.stringMatching(message) })]);
    const [{ file, line, reproduce }] = errors;
    expect([summary.result, file && `${file}:${line}`]).toEqual(["failed", place]);
    expect(reproduce).toMatch(/^mix test/);
  });

  test.each(["nothing on record", "all excluded"])("with %s, it says that no test ran, and passes", async (name) => {
    expect((await replayed(name)).document).toMatchObject({
      summary: { result: "passed" },
      errors: [{ kind: "no_tests", message: "no test ran" }],
    });
  });

  test("keeps the exception that ended a compilation, beside an earlier mistake", async () => {
    const lines = (await replayed("a fatal error after a mistake")).document.errors.map(({ line }) => line);
    // Elixir 1.14 takes the unknown name for a call, and so does not get to it.
    expect(lines).toEqual(version === "1.14" ? [3] : [2, 3]);
  });

  test("a warning that counts as an error is a finding beside a failed test", async () => {
    const { document } = await replayed("a warning beside a failure");
    expect(document).toMatchObject({ errors: [{ kind: "compile", line: 4 }], tests: [{ name: "test fails" }] });
  });

  test("Mix's own coverage threshold is a finding", async () => {
    expect((await replayed("too little coverage")).report.findings).toMatchObject([{ failureKind: "threshold" }]);
  });

  test.each(["a tag that no app has", "a path that no app has"])("%s fails", async (name) => {
    expect((await replayed(name)).document.errors).toMatchObject([{ message: expect.stringMatching(/^no test ran/) }]);
  });

  test.each([
    ["test", { kind: "compile", file: "apps/web/test/page_test.exs", line: 3 }],
    ["helper", { kind: "build", file: "apps/web/test/test_helper.exs", line: 1 }],
  ])("a broken %s in a later app cuts the run short", async (part, error) => {
    const { document, run } = await replayed(`a broken ${part} in a later app`);
    expect([document, run.end.state]).toMatchObject([
      { errors: [error], tests: [{ name: "test heals" }] },
      "cut_short",
    ]);
  });
});

test("without mix on PATH, there is a document, a hint and status 1", async () => {
  const { status, stdout, stderr } = await whyfail(["mix"], { cwd: folderWith(shop), env: { PATH: folderWith() } });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot find mix\n.*PATH/)]);
  expect(testDocument(stdout)).toMatchObject({
    summary: { result: "failed" },
    errors: [{ message: expect.stringContaining("cannot find mix") }],
  });
});
