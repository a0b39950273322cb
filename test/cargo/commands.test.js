import { expect, test } from "vitest";
import { doctestFilter } from "../../src/runners/cargo/doctests.ts";
import { cargo } from "../../src/runners/cargo/runner.ts";
import { folderWith } from "../support/folders.js";

const root = folderWith({ "Cargo.toml": '[package]\nname = "shop"\n' });
const project = cargo.open(root);
const words = (line) => ({ argv: line.split(" ") });

test.each([
  ["cargo test", true],
  ["C:\\Rust\\cargo.exe +nightly --locked t", true],
  ["cargo build --features test", false],
  ["cargo nextest run", true],
  ["env RUST_LOG=debug cargo test", true],
  ["cargo test -- --list", false],
])("%s is claimed: %s", (line, isClaimed) => {
  expect(cargo.claims(words(line), root)).toBe(isClaimed);
});

test.each([
  ["cargo +beta test --release -F zip --all-targets", "cargo +beta test --release -F zip --lib -- --exact sums"],
  ["cargo test --profile=ci --message-format json sum", "cargo test --profile=ci --lib -- --exact sums"],
  [
    "cargo nextest run -P ci -F zip -E all() --partition count:1/2",
    "cargo nextest run -P ci -F zip -E binary_id(=shop) & test(=sums)",
  ],
  ["cargo test -- --ignored --skip slow", "cargo test --lib -- --ignored --exact sums"],
])("%s keeps what decides the build", (line, expected) => {
  const tests = [{ modulePath: ".", testClass: "shop", name: "sums", selector: ["--lib", "--", "--exact", "sums"] }];
  expect(project.command({ tests }, words(line)).argv.join(" ")).toBe(expected);
});

test("a selector is a test, with or without its class, and never an option", () => {
  const commandOf = (text) => project.command({ tests: [project.parseSelector(text)] }).argv.join(" ");
  expect(commandOf("tests::sums")).toBe("cargo test --no-fail-fast --workspace -- --exact tests::sums");
  expect(commandOf("codec::plain round_trip")).toBe("cargo test -p codec --test plain -- --exact round_trip");
  expect(() => project.parseSelector("--config=x")).toThrow("is not the name of a test");
});

test("a doctest's filter selects it and no other", () => {
  const names = ["half (line 5)", "half (line 15)", "half_up (line 25)", "(line 1)"].map((it) => `src/lib.rs - ${it}`);
  for (const name of names) {
    const [word, ...rest] = doctestFilter(name, names);
    const skips = rest.filter((it) => it !== "--skip");
    expect(names.filter((it) => it.includes(word) && !skips.some((skip) => it.includes(skip)))).toEqual([name]);
  }
});
