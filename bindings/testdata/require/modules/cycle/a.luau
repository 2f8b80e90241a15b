return require("./b")
