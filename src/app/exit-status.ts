export { type ExitPolicy, exitStatusOf } from "../triage/verdict.js";
