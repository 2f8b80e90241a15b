-- sandstore: seeds=100 faults=flaky
require("./scenario")("fixed.luau")
