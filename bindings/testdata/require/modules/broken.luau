local function check()
	error("bad setting")
end
check()
