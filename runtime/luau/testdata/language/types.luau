-- Types are read and dropped.
type Pair<K, V = string> = { key: K, value: V }
export type Callback<T...> = (T...) -> ...any
type Account = { read id: number, write token: string?, [string]: boolean | "yes" }
type Shape = typeof(setmetatable({}, {})) & { area: (self: Shape) -> number }
type function Same(t)
	return t
end

@native
local function first<T, Rest...>(value: T, ...: Rest...): (T, number)
	return value, select("#", ...)
end

const limit: number = 3
gives("a 2", first<<string>>("a", 1, 2))
gives("3 a", limit :: any, first("a") :: string)

local type, export, continue = 1, 2, 3
gives("6", type + export + continue)
gives("nil", (loadstring("const x = 1; x = 2")))
