import { rowOf } from "../../node/cases.js";

export default rowOf("mocha", ({ besideOne }) => ({
  noMatch: besideOne("", { command: ["npm", "test", "--", "--grep", "ads up"] }),
  slow: besideOne('test("waits", () => new Promise(() => {})).timeout(50);'),
}));
