import { RECEIPT } from "../scenarios.js";
import { bodiesOf, snake, testsOf } from "./source.js";

export function rust(scenario) {
  const bodies = bodiesOf((got, want) => `assert_eq!(${got}, ${want});`, {
    list: (items, type) => `${type ? "" : "&"}[${items}]`,
    call: (name) => name,
  });
  const tests = testsOf(
    scenario,
    bodies,
    (name, body) => `    #[test]\n    fn ${snake(name)}() {\n        ${body}\n    }\n`,
  );
  return {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": `${scenario.importsLedger ? "pub use ledger::Book;\n" : ""}
pub fn total(prices: &[u32]) -> u32 {
    prices.iter().sum()
}

pub fn price(item: &str) -> u32 {
    match item {
        "tea" => 250,
        _ => panic!("no price for {item}"),
    }
}

pub fn receipt() -> Vec<&'static str> {
    vec![${RECEIPT.actual}]
}

pub fn tax(_country: &str) -> u32 {
    panic!("TAX_RATE is not set")
}

#[cfg(test)]
mod tests {
    use super::*;

${tests}}
`,
  };
}
