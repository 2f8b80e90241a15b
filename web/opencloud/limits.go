package opencloud

import (
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// These are the limits of the API itself. Those of the stores are the room's.

// rate is a limit that some operations share.
type rate uint8

const (
	unlimited rate = iota // the stores' own budgets apply
	readsV1
	writesV1
	readBytesV1
	writtenBytesV1
	orderedReadsV1
	orderedWritesV1
	snapshots
	messages
	taskStarts
	taskReads
	taskLogReads
	binaryInputs
	numRates
)

var perMinute = [numRates]int{
	readsV1: 300, writesV1: 300, readBytesV1: 20 * wire.MB, writtenBytesV1: 10 * wire.MB,
	orderedReadsV1: 300, orderedWritesV1: 300,
	snapshots: 60, messages: 5000,
	taskStarts: 40, taskReads: 200, taskLogReads: 45, binaryInputs: 5,
}

// pageSize is the default and the largest size of a listing's pages.
type pageSize struct{ usual, most int }

var (
	storePages    = pageSize{10, 100}
	entryPages    = pageSize{10, 256}
	revisionPages = pageSize{10, 100}
	orderedPages  = pageSize{10, 100}
	mapPages      = pageSize{1, 100}
	storePagesV1  = pageSize{1, 1024}
	keyPagesV1    = pageSize{16, 1024} // of versions too
)

const (
	maxURLBytes = 8 * wire.KB
	// A body may be larger than the value in it: a client may write "\u00e9" for
	// two bytes, or indent.
	bodyPerValueByte = 4
	bodySlack        = 64 * wire.KB
	maxFlushes       = 1000 // operations that are remembered

	maxScriptBytes  = 4 * wire.MB
	maxResultBytes  = 4 * wire.MB
	maxLogBytes     = 450 * wire.KB
	maxTaskTime     = 5 * time.Minute
	maxRunningTasks = 10
	taskRetention   = wire.Day
	// Beyond either of these, the oldest finished tasks are forgotten early.
	maxKeptTasks     = 1000
	maxKeptTaskBytes = 32 * wire.MB

	// Roblox takes 100 MB in and 256 MB out, which would not fit a guest's memory.
	maxBinaryBytes     = 8 * wire.MB
	maxKeptBinaryBytes = 32 * wire.MB
	binaryRetention    = 15 * time.Minute
)
