local sim = require("@sandstore")
local kit = require("../modules/kit")

local function start()
	return kit.quiet(sim.start("solution.luau"))
end

-- Delivers one gift without trouble, which fills the cache, and then one with it.
local function judge(trouble)
	local server = start()
	local first = kit.call(server, "deliver", 7, "rose")
	kit.expect(first == true and table.find(sim.peek("Mailboxes", "User_7") or {}, "rose"), "not-delivered", "With nothing failing, deliver should add the gift and return true.")

	trouble()
	local answer, copies = kit.call(server, "deliver", 7, "crown"), 0
	for _, gift in sim.peek("Mailboxes", "User_7") do
		copies += if gift == "crown" then 1 else 0
	end
	kit.expect(copies <= 1, "delivered-twice", `The mailbox holds {copies} crowns. The write that reported an error had landed, and you made it again.`)
	kit.expect(answer or copies == 0, "refunded-but-delivered", "deliver returned false, so the crown was refunded, but it is in the mailbox. After an error, only a successful read without the cache tells you what happened.")
	kit.expect(not answer or copies == 1, "paid-but-missing", "deliver returned true, but the crown never arrived.")
end

sim.test("the write lands, and its answer is lost", function()
	judge(function()
		sim.fault({ kind = "commit-then-fail", times = 1 })
	end)
end)

sim.test("the write really fails", function()
	judge(function()
		sim.outage(60, { op = "UpdateAsync" })
	end)
end)

sim.test("the next read fails too", function()
	judge(function()
		sim.fault({ kind = "commit-then-fail", times = 1 })
		sim.fault({ op = "GetAsync", times = 1 })
	end)
end)
