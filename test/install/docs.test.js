import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/cli.js";

const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(repository, "docs")).map((name) => `docs/${name}`)];

/** A page without its code blocks, whose headings and links are only examples. */
function proseOf(path) {
  return readFileSync(path, "utf8").replace(/^(`{3,}).*?^\1$/gms, "");
}

/** As GitHub names them. */
function anchorsOf(path) {
  return [...proseOf(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("every link of %s leads to a file and a heading", (page) => {
  const path = join(repository, page);
  const links = [...proseOf(path).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
