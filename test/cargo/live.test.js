import { expect, test } from "vitest";
import { gitIn } from "../diagnose/shop.js";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { describeWith, isOnPath } from "../support/tools.js";

const manifest = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const env = { RUST_BACKTRACE: "0" };
const run = (cwd, flags, ...args) =>
  whyfail(["run", "--format", "json", ...flags, "--", "cargo", "test", ...args], { cwd, env });

describeWith("cargo", isOnPath("cargo"), "cargo test", () => {
  test("in a workspace each failure has its place, and a command that reaches it and no other", async () => {
    const roundTrip = (message) => `#[test]\nfn round_trip() { panic!("${message}") }\n`;
    const cwd = folderWith({
      "Cargo.toml": '[workspace]\nmembers = ["codec", "wire"]\nresolver = "2"\n',
      "codec/Cargo.toml": manifest("codec", "[features]\nzip = []\n"),
      "codec/tests/plain.rs": `#![cfg(feature = "zip")]\n${roundTrip("codec lost a byte")}`,
      "wire/Cargo.toml": manifest("wire", "[lib]\ntest = false\n"),
      "wire/tests/plain.rs": roundTrip("wire lost a byte"),
      "wire/src/lib.rs": '\n/// ```\n/// panic!("half is wrong");\n/// ```\npub fn half() {}\n',
    });
    const first = (await run(cwd, [], "--features", "codec/zip")).json;
    expect(first.cutShort).toContain("never ran (add --no-fail-fast): wire::doc/wire, wire::plain");

    const { findings } = expectValidReport((await run(cwd, [], "--features", "codec/zip", "--no-fail-fast")).json);
    expect(findings.map(({ message, location }) => `${message} ${location.file}:${location.line}`).sort()).toEqual([
      "codec lost a byte codec/tests/plain.rs:3",
      "half is wrong wire/src/lib.rs:2",
      "wire lost a byte wire/tests/plain.rs:2",
    ]);
    for (const { reproduceCommand } of findings) {
      const { status, stdout } = await shell(reproduceCommand, { cwd, env });
      const shown = findings.filter(({ message }) => stdout.includes(message));
      expect([status, shown.map((it) => it.reproduceCommand)]).toEqual([101, [reproduceCommand]]);
    }
  });

  test("a test that exits with 0 among several threads is named", async () => {
    const cwd = folderWith({
      "Cargo.toml": manifest("shop"),
      "src/lib.rs": "#[test]\nfn leaves() { std::process::exit(0) }\n",
    });
    const { json, status } = await run(cwd, [], "--lib", "--", "--test-threads=2");
    expect([json.result, status]).toEqual(["failed", 1]);
    expect(json.findings).toMatchObject([{ testName: "leaves", failureKind: "crash", location: { line: 2 } }]);
  });

  test("behind a script, a failure keeps the flags of its own start of cargo", async () => {
    const cwd = folderWith({
      "check.sh": "set -e\ncd api\ncargo test --lib\ncargo test --lib --features zip\n",
      "api/Cargo.toml": manifest("shop", "[features]\nzip = []\n"),
      "api/src/lib.rs": '#[test]\nfn packs() { assert!(!cfg!(feature = "zip")) }\n',
    });
    const { json } = await whyfail(["run", "--format", "json", "--", "sh", "check.sh"], { cwd, env });
    expect(json.findings).toMatchObject([
      {
        location: { file: "api/src/lib.rs", line: 2 },
        reproduceCommand: "cd api && cargo test --features zip --lib -- --exact packs",
      },
    ]);
  });

  test("behind a script too, a test that aborts among several threads is named", async () => {
    const cwd = folderWith({
      "Cargo.toml": manifest("shop"),
      "src/lib.rs": "#[test]\nfn aborts() { std::process::abort() }\n",
    });
    const { json } = await whyfail(
      ["run", "--format", "json", "--", "sh", "-c", "cargo test --lib -- --test-threads=2"],
      { cwd, env },
    );
    expect(json.findings).toMatchObject([{ testName: "aborts", failureKind: "crash", location: { line: 2 } }]);
  });

  test("a retry finds a flaky test", async () => {
    const cwd = folderWith({
      "Cargo.toml": manifest("shop"),
      "src/lib.rs": '#[test]\nfn reads() { assert!(std::fs::create_dir("warm").is_err()) }\n',
    });
    const { json, status } = await run(cwd, ["--retry", "1"], "--lib");
    expect([json.result, status, json.flaky.map(({ testName }) => testName)]).toEqual(["passed", 0, ["reads"]]);
  });

  test("diagnose builds its copy apart from the user's target folder", async () => {
    const source = (tax) => `const TAX: u8 = ${tax};\n\n#[test]\nfn tax() { assert_eq!(TAX, 10) }\n`;
    const cwd = folderWith({ "Cargo.toml": manifest("shop"), "src/lib.rs": source(10), ".gitignore": "Cargo.lock\n" });
    const git = gitIn(cwd);
    git("init");
    git("add", "-A");
    git("commit", "-m", "Open the shop");
    writeFiles(cwd, { "src/lib.rs": source(11) });
    const options = { cwd, env: { ...env, CARGO_TARGET_DIR: folderWith() } };
    await whyfail(["run", "--", "cargo", "test", "--lib"], options);
    const { json } = await whyfail(["diagnose", "tax", "--runs", "1", "--format", "json"], options);
    expect(json).toMatchObject({ verdict: "change", hunks: [{ file: "src/lib.rs", line: 1 }] });
    expect((await shell("cargo test --lib", options)).status).toBe(101);
  });
});

describeWith("cargo-nextest", isOnPath("cargo-nextest"), "cargo nextest", () => {
  test("repro runs one test, and sees its fix though the profile hides passes", async () => {
    const source = (tax) => ({
      "src/lib.rs": `#[test]\nfn tax() { assert_eq!(${tax}, 10) }\n#[test]\nfn tax_free() { panic!() }\n`,
    });
    const config = '[profile.default]\nstatus-level = "fail"\nfail-fast = false\n';
    const cwd = folderWith({ "Cargo.toml": manifest("shop"), ".config/nextest.toml": config, ...source(11) });
    await whyfail(["run", "--", "cargo", "nextest", "run"], { cwd, env });
    writeFiles(cwd, source(10));
    expect((await whyfail(["repro", "tax-failure"], { cwd, env })).status).toBe(0);
  });
});
