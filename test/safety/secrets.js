// Made up, and put together here so that no scanner takes this file for a leak.
const body = (length) => "Ab3dE6gH9j".repeat(20).slice(0, length);

export const TOKENS = {
  github: `ghp_${body(36)}`,
  "github, fine-grained": `github_pat_${body(22)}_${body(59)}`,
  gitlab: `glpat-${body(20)}`,
  aws: `AKIA${body(16).toUpperCase()}`,
  google: `AIza${body(35)}`,
  slack: `xoxb-1234567890-${body(24)}`,
  stripe: `sk_live_${body(24)}`,
  anthropic: `sk-ant-api03-${body(80)}`,
  npm: `npm_${body(36)}`,
  jwt: `eyJ${body(17)}.eyJ${body(40)}.${body(43)}`,
  "private key": [
    "-----BEGIN RSA",
    ` PRIVATE KEY-----\n${body(64)}\n${body(20)}==\n-----END RSA PRIVATE KEY-----`,
  ].join(""),
};
