// Package luau is the root of a Luau engine that knows nothing of Roblox. Source passes through:
//
//	syntax   text to a tree, with names resolved and types dropped
//	compile  the tree to register code, which any number of states share
//	vm       values, tables, threads and the interpreter
//	lib      the standard library
//
// The tests here are Luau scripts, under testdata, that exercise all four.
package luau
