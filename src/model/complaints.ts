/** The `sourceReportFormat` of what a compiler or linter printed. Such findings are grouped by their rule. */
export const COMPLAINTS_FORMAT = "console-complaints";
