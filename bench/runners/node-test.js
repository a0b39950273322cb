import { nodeProject } from "../node-project.js";

export default nodeProject("node-test");
