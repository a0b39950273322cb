/** rustc needs gigabytes for a crate with many more. */
const PER_TARGET = 10_000;

const CHECK = `#[track_caller]
fn check(got: u32, want: u32) {
    assert_eq!(got, want);
}
`;

function targets(kind, count, wrongBy) {
  const test = (_, at) => `#[test] fn case_${at}() { check(${at}, ${at + wrongBy}) }\n`;
  return Array.from({ length: Math.ceil(count / PER_TARGET) }, (_, target) => [
    `tests/${kind}_${target}.rs`,
    CHECK + Array.from({ length: Math.min(PER_TARGET, count) }, test).join(""),
  ]);
}

const loud = (mebibytes) => `#[test]
fn loud() {
    for _ in 0..${mebibytes} * 1024 {
        println!("{}", "x".repeat(1023));
    }
    assert_eq!(41, 42);
}
`;

export default {
  command: ["cargo", "test"],
  files: ({ passing, failing, printedMiB }) => ({
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n\n[profile.dev]\ndebug = false\n',
    "src/lib.rs": printedMiB ? loud(printedMiB) : "",
    ...Object.fromEntries([...targets("passing", passing, 0), ...targets("failing", failing, 1)]),
  }),
};
