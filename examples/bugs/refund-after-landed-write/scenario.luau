-- The scenario that judges both scripts.
local sim = require("@sandstore")

return function(path: string)
	sim.test("gifts neither make nor destroy coins", function()
		local server = sim.start(path)
		server:eval("_G.wallets[1] = 1000")
		for _ = 1, 6 do
			server:eval("_G.sendGift(1, 2, 100)")
		end

		local gifts = sim.peek("Mailboxes", "User_2") or {}
		local total = server:eval("_G.wallets[1]")
		for _, gift in gifts do
			total += gift.Coins
		end
		sim.equal(total, 1000, "the wallet and the mailbox do not add up")
	end)
end
