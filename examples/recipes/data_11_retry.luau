-- Retry with backoff
-- Wait longer after each failure, add jitter so that servers do not retry in
-- step, and give up in the end.
local DataStoreService = game:GetService("DataStoreService")
local worlds = DataStoreService:GetDataStore("Worlds")

local function retry(attempts: number, action: () -> any): (boolean, any)
	local ok, result
	for attempt = 1, attempts do
		ok, result = pcall(action)
		if ok or attempt == attempts then
			break
		end
		local pause = 2 ^ attempt
		print(`attempt {attempt} failed; waiting about {pause} s`)
		task.wait(pause + math.random())
	end
	return ok, result
end

-- One key takes 4 MB of writes in a minute. The second of these saves is
-- refused until the first is a minute old.
local terrain = string.rep("~", 2.5 * 1024 * 1024)
for save = 1, 2 do
	local ok = retry(8, function()
		return worlds:SetAsync("Island", terrain)
	end)
	print(`save {save} succeeded: {ok}`)
end
