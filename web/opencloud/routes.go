package opencloud

import (
	"slices"
	"strings"
)

// api is a family of operations with its own conventions.
type api uint8

const (
	v2         api = iota
	standardV1     // has an error shape of its own
	otherV1
	presigned // needs no key: its path holds a secret
)

// route is an operation.
type route struct {
	api      api
	method   string
	segments []string // "{name}" matches any one
	verb     string   // ":verb" on the last segment, or empty
	serve    func(*call) (any, error)
	rate     rate
	scopes   []string // all are needed
}

// The first segments of every route.
var prefixes = []string{"/cloud/", "/datastores/", "/ordered-data-stores/", "/messaging-service/"}

const maxSegments = 16

// routes has the operations with a verb first, so that "key:increment" is taken
// for a key only where no operation has that verb.
var routes = func() (all []*route) {
	group := func(a api, base string) func(string, func(*call) (any, error), rate, ...string) {
		return func(pattern string, serve func(*call) (any, error), limit rate, scopes ...string) {
			method, path, _ := strings.Cut(pattern, " ")
			r := &route{api: a, method: method, serve: serve, rate: limit, scopes: scopes}
			path, verb, hasVerb := strings.Cut(base+path, ":")
			r.segments = strings.Split(path[1:], "/")
			if hasVerb {
				r.verb = ":" + verb
				all = slices.Insert(all, 0, r)
			} else {
				all = append(all, r)
			}
		}
	}
	const universe = "/cloud/v2/universes/{universe}"

	add := group(v2, universe+"/data-stores")
	add("GET", listStores, unlimited, scopeStoresList)
	add("POST :snapshot", snapshotStores, snapshots, scopeStoresSnapshot)
	add("DELETE /{name}", deleteStore, unlimited, scopeStoresDelete)
	add("POST /{name}:undelete", undeleteStore, unlimited, scopeStoresDelete)

	for _, scope := range []string{"", "/scopes/{scope}"} {
		add = group(v2, universe+"/data-stores/{name}"+scope+"/entries")
		add("GET", listEntries, unlimited, scopeEntriesList)
		add("POST", createEntry, unlimited, scopeEntriesCreate)
		add("GET /{key}", getEntry, unlimited, scopeEntriesRead)
		add("PATCH /{key}", updateEntry, unlimited, scopeEntriesUpdate)
		add("DELETE /{key}", deleteEntry, unlimited, scopeEntriesDelete)
		add("POST /{key}:increment", incrementEntry, unlimited, scopeEntriesCreate, scopeEntriesUpdate)
		add("GET /{key}:listRevisions", listRevisions, unlimited, scopeVersionsList)
	}

	for _, version := range []struct {
		api           api
		base          string
		reads, writes rate
	}{
		{v2, universe + "/ordered-data-stores", unlimited, unlimited},
		{otherV1, "/ordered-data-stores/v1/universes/{universe}/orderedDataStores", orderedReadsV1, orderedWritesV1},
	} {
		add = group(version.api, version.base+"/{name}/scopes/{scope}/entries")
		add("GET", listOrdered, version.reads, scopeOrderedRead)
		add("POST", createOrdered, version.writes, scopeOrderedWrite)
		add("GET /{key}", getOrdered, version.reads, scopeOrderedRead)
		add("PATCH /{key}", updateOrdered, version.writes, scopeOrderedWrite)
		add("DELETE /{key}", deleteOrdered, version.writes, scopeOrderedWrite)
		add("POST /{key}:increment", incrementOrdered, version.writes, scopeOrderedWrite)
	}

	add = group(v2, universe+"/memory-store/queues/{name}/items")
	add("POST", addQueueItem, unlimited, scopeQueueAdd)
	add("POST :add", addQueueItem, unlimited, scopeQueueAdd)
	add("GET :read", readQueue, unlimited, scopeQueueDequeue)
	add("POST :discard", discardQueueItems, unlimited, scopeQueueDiscard)

	add = group(v2, universe+"/memory-store/sorted-maps/{name}/items")
	add("GET", listMapItems, unlimited, scopeMapRead)
	add("POST", createMapItem, unlimited, scopeMapWrite)
	add("GET /{key}", getMapItem, unlimited, scopeMapRead)
	add("PATCH /{key}", updateMapItem, unlimited, scopeMapWrite)
	add("DELETE /{key}", deleteMapItem, unlimited, scopeMapWrite)

	add = group(v2, universe)
	add("POST /memory-store:flush", flushMemory, unlimited, scopeFlush)
	add("GET /memory-store/operations/{id}", getFlushOperation, unlimited)
	add("POST :publishMessage", publishMessage, messages, scopePublish)
	add("POST /luau-execution-session-task-binary-inputs", createBinaryInput, binaryInputs, scopeTasksWrite)

	add = group(v2, universe+"/places/{place}")
	add("POST /luau-execution-session-tasks", createTask, taskStarts, scopeTasksWrite)
	add("POST /versions/{version}/luau-execution-session-tasks", createTask, taskStarts, scopeTasksWrite)
	add("GET /versions/{version}/luau-execution-sessions/{session}/tasks/{id}", getTask, taskReads, scopeTasksRead)
	add("GET /versions/{version}/luau-execution-sessions/{session}/tasks/{id}/logs", listTaskLogs, taskLogReads, scopeTasksRead)

	add = group(presigned, universe+binariesPath)
	add("PUT {id}", uploadBinary, unlimited)
	add("GET {id}", downloadBinary, unlimited)

	writeV1 := []string{scopeEntriesUpdate, scopeEntriesCreate, scopeStoresCreate}
	add = group(standardV1, "/datastores/v1/universes/{universe}/standard-datastores")
	add("GET", listStoresV1, readsV1, scopeStoresList)
	add("GET /datastore/entries", listKeysV1, readsV1, scopeEntriesList)
	add("GET /datastore/entries/entry", getEntryV1, readsV1, scopeEntriesRead)
	add("POST /datastore/entries/entry", setEntryV1, writesV1, writeV1...)
	add("DELETE /datastore/entries/entry", deleteEntryV1, writesV1, scopeEntriesDelete)
	add("POST /datastore/entries/entry/increment", incrementEntryV1, writesV1, writeV1...)
	add("GET /datastore/entries/entry/versions", listVersionsV1, readsV1, scopeVersionsList)
	add("GET /datastore/entries/entry/versions/version", getVersionV1, readsV1, scopeVersionsRead)

	group(otherV1, "/messaging-service/v1/universes/{universe}")("POST /topics/{name}", publishMessageV1, messages, scopePublish)
	return all
}()

// findRoute returns the operation for a method and an escaped path, and the
// path's segments without the verb. Without one, it returns the methods that
// the path does have.
func findRoute(method, path string) (found *route, segments, allowed []string) {
	segments = strings.SplitN(path[1:], "/", maxSegments)
	for _, r := range routes {
		if r.method == method && r.matches(segments) {
			last := &segments[len(segments)-1]
			*last = strings.TrimSuffix(*last, r.verb)
			return r, segments, nil
		}
	}
	for _, r := range routes {
		if r.matches(segments) && !slices.Contains(allowed, r.method) {
			allowed = append(allowed, r.method)
		}
	}
	return nil, nil, allowed
}

func (r *route) matches(segments []string) bool {
	if len(segments) != len(r.segments) || !strings.HasSuffix(segments[len(segments)-1], r.verb) {
		return false
	}
	for i, got := range segments {
		if i == len(segments)-1 {
			got = strings.TrimSuffix(got, r.verb)
		}
		if want := r.segments[i]; got != want && (got == "" || !strings.HasPrefix(want, "{")) {
			return false
		}
	}
	return true
}
