// A workspace that fails in each way that cargo test has. It lies in a subfolder.

export const manifest = (name, more = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

export const FILES = {
  "api/Cargo.toml": '[workspace]\nmembers = ["codec", "wire"]\nresolver = "2"\n',
  "api/codec/Cargo.toml": manifest("my-codec"),
  "api/codec/src/lib.rs": `/// \`\`\`
/// assert_eq!(my_codec::half(900), 451);
/// \`\`\`
pub fn half(n: u32) -> u32 { n / 2 }

#[cfg(test)]
mod tests {
    #[test]
    fn sums() { println!("adding"); assert_eq!(4150, 4250); }
    #[test]
    fn fine() {}
    #[test] #[ignore]
    fn slow() {}
    #[test] #[should_panic]
    fn refuses() {}
}
`,
  "api/codec/tests/round-trip.rs": `#[test]
fn reads() -> Result<(), String> { Err("lost a byte".into()) }
#[test]
fn samples() {
    std::io::Write::write_all(&mut std::io::stderr(), b"refund.txt differs\\n").unwrap();
    panic!("1 of 3 samples failed");
}
`,
  "api/wire/Cargo.toml": manifest("wire", "[lib]\ndoctest = false\n"),
  "api/wire/src/lib.rs": `#[test]
fn nests() { #[allow(unconditional_recursion)] fn deep(n: u8) -> u8 { deep(n) + 1 } deep(0); }
`,
};

/** What is recorded, from the workspace's folder. */
export const COMMANDS = {
  plain: "cargo test --no-fail-fast",
  quiet: "cargo test -q --no-fail-fast",
  verbose: "cargo test -v --no-fail-fast",
  nocapture: "cargo test --no-fail-fast -- --nocapture --test-threads=1",
  messages: "cargo test --no-fail-fast --message-format=json-render-diagnostics",
  nextest: "cargo nextest run --no-fail-fast",
  "nextest-final": "cargo nextest run --no-fail-fast --retries 1 --failure-output immediate-final --status-level fail",
};
