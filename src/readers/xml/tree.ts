import { readSmallFile } from "../../system/read-text.js";
import { type Attributes, XmlError, type XmlHandler } from "./events.js";
import { readXmlFile } from "./read.js";

export const MAX_ELEMENTS = 500_000;

export interface Element {
  name: string;
  attributes: Attributes;
  text: string;
  children: Element[];
}

/** Reads a small document whole. After a problem, `root` holds what came before it. */
export function readXmlTree(path: string): { root?: Element; problem?: string } {
  const { handler, problem } = readXmlFile(readSmallFile(path) ?? path, createTreeBuilder);
  return { root: handler.document.children[0], problem };
}

function createTreeBuilder(): XmlHandler & { document: Element } {
  const document: Element = { name: "", attributes: {}, text: "", children: [] };
  const open = [document];
  let count = 0;
  return {
    document,
    open(name, attributes) {
      if (++count > MAX_ELEMENTS) throw new XmlError(`it has more than ${MAX_ELEMENTS} elements`);
      const element: Element = { name, attributes, text: "", children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
      return "text";
    },
    close(_name, text) {
      (open.pop() as Element).text = text.trim();
    },
  };
}

/** Every element at a path of names below `element`. */
export function findAll(element: Element | undefined, ...path: string[]): Element[] {
  let found = element ? [element] : [];
  for (const name of path) {
    const below: Element[] = [];
    for (const parent of found) for (const child of parent.children) if (child.name === name) below.push(child);
    found = below;
  }
  return found;
}

export function textAt(element: Element | undefined, ...path: string[]): string | undefined {
  return findAll(element, ...path)[0]?.text || undefined;
}
