-- Give this file to "sandstore test" to watch the bug.
-- sandstore: seeds=100 faults=chaos
require("./scenario")("buggy.luau")
