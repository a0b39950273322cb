const PER_FILE = 100;

const suite = (methods) => `import unittest\n\nclass Cart(unittest.TestCase):\n${methods.join("\n")}`;

function tests(kind, count, wrongBy) {
  return Array.from({ length: Math.ceil(count / PER_FILE) }, (_, file) => [
    `test_${kind}_${file}.py`,
    suite(
      Array.from(
        { length: Math.min(PER_FILE, count - file * PER_FILE) },
        (_, at) => `    def test_${at}(self):\n        self.assertEqual(sum([${at}, 1]), ${at + 1 + wrongBy})\n`,
      ),
    ),
  ]);
}

const loud = (mebibytes) =>
  `    def test_loud(self):\n        for _ in range(${mebibytes} * 1024):\n            print("x" * 1023)\n        self.assertEqual(41, 42)\n`;

export default {
  command: ["python3", "-m", "unittest"],
  files: ({ passing, failing, printedMiB }) => ({
    ...Object.fromEntries([...tests("passing", passing, 0), ...tests("failing", failing, 1)]),
    ...(printedMiB && { "test_loud.py": suite([loud(printedMiB)]) }),
  }),
};
