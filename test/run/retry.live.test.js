import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";

const FLAKY =
  'import os\ndef test_warms():\n    if not os.path.exists("warm"):\n        open("warm", "w").close()\n        assert 0\n';
const POLLUTED = "SEEN = []\ndef test_adds(): SEEN.append(1)\ndef test_is_empty(): assert not SEEN\n";

describeWith("pytest", isOnPath("pytest"), "--retry behind a script", () => {
  test.concurrent.each([
    ["heals a flaky test that alone failed it", FLAKY, "true && pytest -q", "passed", []],
    ["heals no test that another one pollutes", POLLUTED, "pytest -q", "failed", ["assert not [1]"]],
    [
      "heals no script that stopped at the flaky test",
      FLAKY,
      "pytest -q && lint",
      "failed",
      ["the failed tests passed on a retry, but the failure kept `lint` from running"],
    ],
  ])("%s", async (_, source, script, result, messages) => {
    const cwd = folderWith({ "pytest.ini": "", "test_cart.py": source });
    const { json } = await whyfail(["run", "--retry", "1", "--format", "json", "--", "sh", "-c", script], { cwd });
    expect([json.result, json.findings.map(({ message }) => message)]).toEqual([result, messages]);
  });
});
