const PER_TEST = 100;

/** Table tests, since go takes minutes to compile 100,000 functions. */
function tests(kind, count, wrongBy) {
  const tables = Array.from(
    { length: count / PER_TEST },
    (_, at) => `func Test${kind}${at}(t *testing.T) { table(t, ${wrongBy}) }\n`,
  );
  const singles = Array.from({ length: count % PER_TEST }, (_, at) => `func Test${kind}Single${at}(*testing.T) {}\n`);
  return [...tables, ...singles].join("");
}

const source = ({ passing, failing, printedMiB }) => `package shop

import ("fmt"; "strings"; "testing")

// With its parent, a table makes ${PER_TEST} tests.
func table(t *testing.T, wrongBy int) {
	for at := range ${PER_TEST - 1} {
		t.Run(fmt.Sprint(at), func(t *testing.T) {
			if wrongBy != 0 {
				t.Errorf("got %d, want %d", at, at+wrongBy)
			}
		})
	}
}

func loud(t *testing.T) {
	for range ${printedMiB} * 1024 {
		fmt.Println(strings.Repeat("x", 1023))
	}
	t.Error("got 41, want 42")
}

${tests("Passing", passing, 0)}${tests("Failing", failing, 1)}${printedMiB ? "func TestLoud(t *testing.T) { loud(t) }" : ""}
`;

export default {
  command: ["go", "test", "-count=1", "./..."],
  files: (size) => ({ "go.mod": "module example.com/shop\n\ngo 1.22\n", "shop_test.go": source(size) }),
};
