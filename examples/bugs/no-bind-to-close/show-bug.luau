-- Give this file to "sandstore test" to watch the bug.
-- sandstore: seeds=100 faults=flaky
require("./scenario")("buggy.luau")
