import fc from "fast-check";

const pieces = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 5 }).map((it) => it.join(""));

const CHARACTERS = ["a", "é", "😀", " ", "\t", "\n", "\r", "\r\n", ">", "/>", "]", ";", "=", "\uffff", "\x1b"];
const REFERENCES = ["&lt;", "&amp;", "&amp;lt;", "&quot;", "&#10;", "&#13;", "&#x1F600;", "&#1114111;", "&#27;"];
const MARKUP = ["<failure>", "</keep>", '<testcase name="x"/>', "<![CDATA[", "<?pi?>", "&", "&lt;", "<", "]]", "->"];

const space = fc.constantFrom(" ", " ", "\n  ", "\r\n\t");
const text = pieces(...CHARACTERS, ...REFERENCES, '"', "'").filter((it) => !/\]$|\]\]>/.test(it));
const cdata = pieces(...CHARACTERS, ...MARKUP, "<!--", "-->")
  .filter((it) => !it.includes("]]>"))
  .map((it) => `<![CDATA[${it}]]>`);
const comment = pieces(...CHARACTERS, ...MARKUP, "]]>").map((it) => `<!--${it}-->`);

const value = fc.oneof(
  pieces(...CHARACTERS, ...REFERENCES, "'").map((it) => `"${it}"`),
  pieces(...CHARACTERS, ...REFERENCES, '"').map((it) => `'${it}'`),
);
const attribute = fc.tuple(
  space,
  fc.constantFrom("name", "value", "xsi:type", "a.b-c"),
  fc.constantFrom("=", " = "),
  value,
);
const attributes = fc
  .uniqueArray(attribute, { maxLength: 2, selector: ([, name]) => name })
  .map((all) => all.flat().join(""));

// The skimmer has a shorter way for a testcase with just the attributes that Surefire writes.
const usualAttributes = fc
  .tuple(value, value, fc.constantFrom("0.01", "1,234.5", "", "&#49;"))
  .map(([name, classname, time]) => ` name=${name} classname=${classname} time="${time}"`);

/** An element's name says what the recording handler wants of it. */
export const INTERESTS = {
  keep: "text",
  enter: "children",
  testcase: "children",
  skip: "skip",
  property: "skip",
  stop: "stop",
};

function elements(names, extras) {
  const toXml = ([name, itsAttributes, padding, content]) =>
    content
      ? `<${name}${itsAttributes}>${content.join("")}</${name}${padding}>`
      : `<${name}${itsAttributes}${padding}/>`;
  return fc.letrec((tie) => ({
    element: fc
      .tuple(
        fc.constantFrom(...names),
        fc.oneof(attributes, usualAttributes),
        fc.constantFrom("", "", " "),
        fc.option(fc.array(tie("node"), { maxLength: 4 }), { freq: 4 }),
      )
      .map(toXml),
    node: fc.oneof({ maxDepth: 4 }, text, cdata, comment, ...extras, { arbitrary: tie("element"), weight: 3 }),
  })).element;
}

function documents(prologs, element) {
  const aside = fc.oneof(fc.constant(""), space, comment);
  return fc
    .tuple(fc.constantFrom("", '<?xml version="1.0"?>', '<?xml version="1.1"?>', ...prologs), aside, element, aside)
    .map((parts) => parts.join(""));
}

const NAMES = ["keep", "keep", "keep", "enter", "testcase", "testcase", "skip", "property", "property"];

/** Documents that the skimmer must read by itself. */
export const plainDocuments = documents([], elements(NAMES, []));

/** Documents that it may hand over, or that the handler stops reading. */
export const oddDocuments = documents(
  ['<!DOCTYPE keep [<!ENTITY own "<skip/>">]>'],
  elements([...NAMES, "stop", "é"], [fc.constantFrom("&own;", "&#0000000065;", "<?pi <keep> ?>")]),
);
