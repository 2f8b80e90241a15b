package wire

// Kind is the kind of structure that a request addresses.
type Kind uint8

// The structures of DataStoreService, then those of MemoryStoreService.
const (
	Standard Kind = iota
	Ordered
	HashMap
	SortedMap
	Queue
	NumKinds = iota
)

var kindNames = [NumKinds]string{"data store", "ordered data store", "hash map", "sorted map", "queue"}

func (k Kind) String() string { return nameIn(kindNames[:], k) }

// IsMemory reports whether k belongs to MemoryStoreService.
func (k Kind) IsMemory() bool { return k >= HashMap }

// Op is what an engine is asked to do. Each one's comment names the fields of
// the [Request] that it reads, beyond Name, Scope and Key, and those of the
// [Reply] that it fills.
type Op uint8

const (
	// OpGet reads a key: Found and Entry.
	OpGet Op = iota
	// OpSet writes Value, with UserIDs and Metadata (standard), Expiration
	// (maps) and SortKey (sorted map). Entry is what was written, and Found says
	// that it replaced a value.
	OpSet
	// OpIncrement adds Delta in a standard or ordered store, and replies as OpSet.
	OpIncrement
	// OpRemove removes a key; Found and Entry are what it held. In a queue, Key
	// is the id that OpRead returned, and Count is how many items went.
	OpRemove
	// OpBatchGet reads Query.Keys from an ordered store. Items holds those that exist.
	OpBatchGet
	// OpList returns a page of Query.Count entries in Items, from Query.Cursor;
	// the reply's Cursor is empty on the last page. A standard store lists keys
	// without their values (Prefix, ExcludeDeleted), an ordered store lists by
	// value (Descending, Min, Max), a sorted map lists a range (Descending, Lower,
	// Upper), and a hash map lists its items partition by partition.
	OpList
	// OpListStores pages through the standard stores (Prefix, ShowDeleted). An
	// item's Key is a store's name, and its Version holds the store's Created and
	// Updated times.
	OpListStores
	// OpListVersions pages through a key's versions (Descending, MinTime,
	// MaxTime). Items hold Version and Deleted.
	OpListVersions
	// OpGetVersion reads Query.Version of a key, and replies as OpGet.
	OpGetVersion
	// OpGetVersionAtTime reads the version that was current at Query.At.
	OpGetVersionAtTime
	// OpRemoveVersion deletes Query.Version of a key for good.
	OpRemoveVersion
	// OpSize counts a sorted map or a queue (Query.ExcludeInvisible) in Count.
	OpSize
	// OpAdd adds Value to a queue, with Expiration and Priority.
	OpAdd
	// OpRead makes one attempt to read a queue (Query.Count, AllOrNothing,
	// Invisibility). It fills Found, Items and, in Key, the id of the read.
	// Waiting is the caller's job: it polls.
	OpRead
	// OpSnapshot makes the next write of every standard key open a new version.
	// Found says that one was taken, and Version.Updated when the day's was.
	OpSnapshot
	// OpDeleteStore marks a standard store for deletion. Found says that it
	// exists, and Expires when it will be gone.
	OpDeleteStore
	// OpRestoreStore takes that mark away. Found says that the store exists.
	OpRestoreStore
	// OpErase removes a standard store's key with all its versions, also from a
	// store that is marked for deletion. Found says that there were any.
	OpErase
	// OpFlush empties every memory structure of the scope that Test selects. Kind
	// is any memory kind, and Count is how many items went.
	OpFlush
	// NumOps counts the operations.
	NumOps = iota
)

var opNames = [NumOps]string{
	"get", "set", "increment", "remove", "batch get", "list", "list stores", "list versions",
	"get version", "get version at time", "remove version", "size", "add", "read",
	"snapshot", "delete store", "restore store", "erase", "flush",
}

func (o Op) String() string { return nameIn(opNames[:], o) }

// Writes reports whether o may change stored values.
func (o Op) Writes() bool {
	switch o {
	case OpSet, OpIncrement, OpRemove, OpRemoveVersion, OpAdd, OpDeleteStore, OpRestoreStore, OpErase, OpFlush:
		return true
	}
	return false
}

// Method is the call that caused a request, as scripts spell it. The next page
// of a listing keeps the method of its first page.
type Method uint8

// The methods of both services, then the operator's.
const (
	GetAsync Method = iota
	SetAsync
	IncrementAsync
	UpdateAsync
	RemoveAsync
	BatchGetAsync
	GetSortedAsync
	ListKeysAsync
	ListDataStoresAsync
	ListVersionsAsync
	GetVersionAsync
	GetVersionAtTimeAsync
	RemoveVersionAsync
	OnUpdate
	GetRangeAsync
	ListItemsAsync
	GetSizeAsync
	AddAsync
	ReadAsync
	SnapshotDataStores
	DeleteDataStore
	UndeleteDataStore
	EraseKey
	FlushMemoryStore
	NumMethods = iota
)

var methodNames = [NumMethods]string{
	"GetAsync", "SetAsync", "IncrementAsync", "UpdateAsync", "RemoveAsync", "BatchGetAsync",
	"GetSortedAsync", "ListKeysAsync", "ListDataStoresAsync", "ListVersionsAsync", "GetVersionAsync",
	"GetVersionAtTimeAsync", "RemoveVersionAsync", "OnUpdate", "GetRangeAsync", "ListItemsAsync",
	"GetSizeAsync", "AddAsync", "ReadAsync",
	"SnapshotDataStores", "DeleteDataStore", "UndeleteDataStore", "EraseKey", "FlushMemoryStore",
}

func (m Method) String() string { return nameIn(methodNames[:], m) }

// ParseMethod finds a method by its name.
func ParseMethod(name string) (Method, bool) {
	for m, known := range methodNames {
		if known == name {
			return Method(m), true
		}
	}
	return 0, false
}

// Access says on what terms a request is served.
type Access uint8

const (
	// Metered requests count against every rate and quota.
	Metered Access = iota
	// Free requests, an operator's or a test's, are only validated.
	Free
	// Denied requests come from Studio with API access off, and are refused.
	Denied
	numAccess = iota
)

// Budget is a class of data store requests that share a rate.
type Budget uint8

// The budgets, named as Enum.DataStoreRequestType names them.
const (
	StandardRead Budget = iota
	StandardWrite
	StandardList
	StandardRemove
	OrderedRead
	OrderedWrite
	OrderedList
	OrderedRemove
	RemoveVersion // a game server's alone: the experience counts it as StandardRemove
	NumBudgets    = iota
)

var budgetNames = [NumBudgets]string{
	"StandardRead", "StandardWrite", "StandardList", "StandardRemove",
	"OrderedRead", "OrderedWrite", "OrderedList", "OrderedRemove", "RemoveVersionAsync",
}

func (b Budget) String() string { return nameIn(budgetNames[:], b) }

// Shared returns the experience's budget that b counts against.
func (b Budget) Shared() Budget {
	if b == RemoveVersion {
		return StandardRemove
	}
	return b
}

// BudgetFor returns the budget that op spends on a standard or ordered store.
func BudgetFor(kind Kind, op Op) Budget {
	b := StandardRead
	switch op {
	case OpSet, OpIncrement:
		b = StandardWrite
	case OpList, OpListStores, OpListVersions:
		b = StandardList
	case OpRemove, OpDeleteStore, OpRestoreStore, OpErase:
		b = StandardRemove
	case OpRemoveVersion:
		return RemoveVersion
	}
	if kind == Ordered {
		b += OrderedRead
	}
	return b
}

func nameIn[T ~uint8](names []string, i T) string {
	if int(i) >= len(names) {
		return "unknown"
	}
	return names[i]
}
