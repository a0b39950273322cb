import { rowOf } from "../../node/cases.js";

export default rowOf("node-test", ({ project, besideOne, trouble }) => ({
  spec: project(trouble, { command: ["npm", "test", "--", "--test-reporter=spec"] }),
  subtest: besideOne(`test("checkout", async (t) => {
  await t.test("pays", () => expect(41).toBe(42));
});`),
  lateError: besideOne(`test("polls", () => {
  setTimeout(() => {
    throw new Error("no answer");
  }, 50);
});`),
}));
