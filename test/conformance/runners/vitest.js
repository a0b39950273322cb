import { rowOf } from "../../node/cases.js";

export default rowOf("vitest", ({ besideOne }) => ({
  soft: besideOne(`test("fills the form", () => {
  expect.soft("Ada").toBe("Grace");
  expect.soft("Paris").toBe("London");
});
test.fails("is known to fail", () => expect(1).toBe(2));`),
  rejection: besideOne(`test("posts", async () => {
  Promise.reject(new Error("no stamp"));
  await new Promise((done) => setTimeout(done, 10));
});`),
}));
