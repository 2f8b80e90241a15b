return { settings = require("@self/settings") }
