_G.depth += 1
return if _G.depth == 1000 then 1 else require(script:Clone()) + 1
