// Package course loads lessons, and checks a learner's script against one.
//
//	lessons, err := course.Load(examples.Lessons())
//	result, err := lessons.Find("first-save").Check(ctx, files, course.Options{Sandbox: pool})
//
// A lesson is a plain folder, described in docs/lessons.md. Its scenario starts
// solution.luau, so "sandstore test" tries the solution. A check runs the same
// scenario with the learner's script in that file's place.
//
// load.go reads the folders, and verify.go shows that a lesson can be taught: its
// solution passes and its starter does not. check.go runs a scenario within
// limits, and result.go puts its failure into a learner's words.
package course
