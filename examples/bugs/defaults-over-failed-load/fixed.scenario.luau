-- sandstore: seeds=100 faults=chaos
require("./scenario")("fixed.luau")
