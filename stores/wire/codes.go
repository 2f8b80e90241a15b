package wire

// Code is the status of a request. A comment names the arguments that
// [Code.New] takes for it, where it takes any.
type Code uint8

// Statuses that are no failure: only [Reply.Status] gives them.
const (
	Success Code = iota
	VersionConflict
	DataUpdateConflict
	NoItemFound

	// Data stores: refused by the game server.

	KeyNameEmpty
	KeyNameLimit    // the limit
	ValueNotAllowed // the type: double, string, bool, Array or Dictionary
	CantStoreValue  // the type of the outermost value
	ValueTooLarge   // the limit as text
	MaxValueInvalid
	MinValueInvalid
	PageSizeGreater
	PageSizeLesser
	MinMaxOrderInvalid
	AttributeSizeTooLarge // the limit
	UserIDLimitExceeded   // the limit
	UserIDFormatInvalid
	MetadataFormatInvalid
	AllScopesKeyInvalid
	InvalidTimestamp
	BatchSizeInvalid // the limit
	BatchNotSupported

	// Data stores: see QueueFull and ExperienceThrottled. Both runs are in the order of Budget.

	StandardReadGameServerThrottled
	StandardWriteGameServerThrottled
	StandardListGameServerThrottled
	StandardRemoveGameServerThrottled
	OrderedReadGameServerThrottled
	OrderedWriteGameServerThrottled
	OrderedListGameServerThrottled
	OrderedRemoveGameServerThrottled
	StandardReadExperienceThrottled
	StandardWriteExperienceThrottled
	StandardListExperienceThrottled
	StandardRemoveExperienceThrottled
	OrderedReadExperienceThrottled
	OrderedWriteExperienceThrottled
	OrderedListExperienceThrottled
	OrderedRemoveExperienceThrottled

	// Data stores: refused by the back end.

	InternalServerError
	StudioAccessToApisNotAllowed
	KeyThrottled
	ValueNotNumeric
	InvalidVersion
	DatastoreDeleted
	DatastoreThrottled
	InvalidExclusiveStartKey
	OperationNotAllowed // the Op and the Kind
	StudioWriteNotAllowed
	UniverseFull // Sandstore's own: a universe has reached its capacity

	// Mistakes in a call, which raise an error and log nothing.

	NameEmpty   // "name" or "scope"
	NameTooLong // "name" or "scope"
	AllScopesNeedsEmptyScope
	RateLimitFixed      // the request type
	RateLimitOutOfRange // the argument's name, its maximum and the request type
	NoPages

	// Memory stores.

	InternalError
	AccessDenied
	InvalidRequest // the message
	InvalidKey
	InvalidName
	InvalidCount // the limit
	InvalidJSON
	InvalidSortKey
	InvalidExpirationTime // the limit as text
	ItemValueSizeTooLarge
	DataStructureMemoryOverLimit // the limit
	DataStructureItemsOverLimit  // the limit
	DataStructureRequestsOverLimit
	PartitionRequestsOverLimit
	TotalRequestsOverLimit
	TotalMemoryOverLimit // the use that was refused, and the quota
	UnpublishedPlace
	InvalidClientAccess
	TransformCallbackFailed
	RequestThrottled
	UpdateConflict
	UniverseMemoryFull // as UniverseFull

	// MessagingService.

	TopicInvalid // the limit
	MessageTooLarge
	MessageInvalid
	MessagingThrottled
	TooManySubscriptions // the limit
	MessagingUnavailable

	NumCodes = iota
)

// Texts that the game server logs, and that are no error of a call.
const (
	// QueuedWarning is followed by the key.
	QueuedWarning = "DataStore request was added to queue. If request queue fills, further requests will be dropped. Try sending fewer requests.Key = "
	// TransformError is followed by the transform's error, or by TransformYielded.
	TransformError   = "Transform function error "
	TransformYielded = "Callbacks cannot yield"
)

// form is how a message is wrapped for the script.
type form uint8

const (
	named    form = iota // "<name>: <message>"
	numbered             // "<number>: <message>"
	rejected             // 502, with the back end's number
	plain                // the message alone
	unlogged             // the message alone, and no log line
)

type text struct {
	name    string
	form    form
	number  int
	message string
}

const universeFull = "This Sandstore universe holds as many bytes as it may, old versions included. Remove data, or start a new universe."

var texts = func() [NumCodes]text {
	t := [NumCodes]text{
		Success:            {"Success", named, 0, "Success."},
		VersionConflict:    {"VersionConflict", named, 0, "The key was changed by another request."},
		DataUpdateConflict: {"DataUpdateConflict", named, 0, "Conflict due to concurrent update."},
		NoItemFound:        {"NoItemFound", named, 0, "No item found."},

		KeyNameEmpty:          {"KeyNameEmpty", numbered, 101, "Key name can't be empty."},
		KeyNameLimit:          {"KeyNameLimit", numbered, 102, "Key name exceeds the %d character limit."},
		ValueNotAllowed:       {"ValueNotAllowed", numbered, 103, "%s is not allowed in data stores."},
		CantStoreValue:        {"CantStoreValue", numbered, 104, "Cannot store %s in data store. Data stores can only accept valid UTF-8 characters."},
		ValueTooLarge:         {"ValueTooLarge", numbered, 105, "Serialized value exceeds %s limit."},
		MaxValueInvalid:       {"MaxValueInvalid", numbered, 106, "MaxValue must be an integer."},
		MinValueInvalid:       {"MinValueInvalid", numbered, 106, "MinValue must be an integer."},
		PageSizeGreater:       {"PageSizeGreater", numbered, 106, "PageSize must be within a predefined range."},
		PageSizeLesser:        {"PageSizeLesser", numbered, 106, "PageSize must be within a predefined range."},
		MinMaxOrderInvalid:    {"MinMaxOrderInvalid", numbered, 107, "MaxValue must be greater than or equal to MinValue."},
		AttributeSizeTooLarge: {"AttributeSizeTooLarge", numbered, 511, "Metadata attribute size exceeds %d bytes limit."},
		UserIDLimitExceeded:   {"UserIdLimitExceeded", numbered, 512, "UserID size exceeds limit of %d"},
		UserIDFormatInvalid:   {"AttributeFormatError", numbered, 513, "Attribute userId format is invalid"},
		MetadataFormatInvalid: {"AttributeFormatError", numbered, 513, "Attribute metadata format is invalid"},
		AllScopesKeyInvalid:   {"InvalidKeyFormat", numbered, 518, "Invalid key format with allScopes = true."},
		InvalidTimestamp:      {"InvalidTimestamp", named, 0, "Timestamp must be positive and not more than ten minutes in the future."},
		BatchSizeInvalid:      {"BatchSizeInvalid", plain, 0, "BatchGetAsync takes between 1 and %d keys."},
		BatchNotSupported:     {"BatchNotSupported", plain, 0, "BatchGetAsync is only supported on an OrderedDataStore."},

		InternalServerError:          {"InternalServerError", rejected, 0, "An internal server error occurred."},
		StudioAccessToApisNotAllowed: {"StudioAccessToApisNotAllowed", rejected, 7, "Studio access to APIs is not allowed."},
		KeyThrottled:                 {"KeyThrottled", rejected, 8, "The request rate exceeds the allowed maximum for the key."},
		ValueNotNumeric:              {"ValueNotNumeric", rejected, 24, "Key value is not numeric."},
		InvalidVersion:               {"InvalidVersion", rejected, 25, "The provided version is not valid."},
		DatastoreDeleted:             {"DatastoreDeleted", named, 0, "The data store is deleted."},
		DatastoreThrottled:           {"DatastoreThrottled", named, 0, "The request rate exceeds the allowed maximum for the datastore."},
		InvalidExclusiveStartKey:     {"InvalidExclusiveStartKey", named, 0, "The provided exclusive start key is not valid."},
		OperationNotAllowed:          {"OperationNotAllowed", named, 0, "The operation '%s' does not apply to this %s."},
		StudioWriteNotAllowed:        {"StudioAccessToApisNotAllowed", numbered, 403, "Cannot write to DataStore from studio if API access is not enabled."},
		UniverseFull:                 {"UniverseFull", named, 0, universeFull},

		NameEmpty:                {"NameEmpty", unlogged, 0, "DataStore %s can't be empty string"},
		NameTooLong:              {"NameTooLong", unlogged, 0, "DataStore %s is too long"},
		AllScopesNeedsEmptyScope: {"AllScopesNeedsEmptyScope", unlogged, 0, "DataStore scope should be an empty string when allScopes is set to true"},
		RateLimitFixed:           {"RateLimitFixed", unlogged, 0, "The rate limit of request type %s cannot be configured"},
		RateLimitOutOfRange:      {"RateLimitOutOfRange", unlogged, 0, "%s must be between 0 and %d for request type %s"},
		NoPages:                  {"NoPages", unlogged, 0, "No pages to advance to"},

		InternalError:                  {"InternalError", named, 0, "Internal Error."},
		AccessDenied:                   {"AccessDenied", named, 0, "Unauthorized to access game data."},
		InvalidRequest:                 {"InvalidRequest", named, 0, "%s"},
		InvalidKey:                     {"InvalidParameter", named, 0, "The provided key is not valid."},
		InvalidName:                    {"InvalidRequest", named, 0, "The provided name is not valid."},
		InvalidCount:                   {"InvalidRequest", named, 0, "The field 'count' must be between 1 and %d."},
		InvalidJSON:                    {"InvalidRequest", named, 0, "Unable to convert value to json."},
		InvalidSortKey:                 {"InvalidRequest", named, 0, "Unable to convert sortKey to a valid number or string."},
		InvalidExpirationTime:          {"InvalidExpirationTime", named, 0, "The field 'expiration' time must be between 0 and %s."},
		ItemValueSizeTooLarge:          {"ItemValueSizeTooLarge", named, 0, "The item value size is too large."},
		DataStructureMemoryOverLimit:   {"DataStructureMemoryOverLimit", named, 0, "Exceeds data structure level memory size limit of %d bytes."},
		DataStructureItemsOverLimit:    {"DataStructureItemsOverLimit", named, 0, "Exceeds data structure level item count limit of %d."},
		DataStructureRequestsOverLimit: {"DataStructureRequestsOverLimit", named, 0, "Exceeds data structure level request unit limit."},
		PartitionRequestsOverLimit:     {"PartitionRequestsOverLimit", named, 0, "Exceeds partition request unit limit."},
		TotalRequestsOverLimit:         {"TotalRequestsOverLimit", named, 0, "Exceeds universe-level request unit limit."},
		TotalMemoryOverLimit:           {"TotalMemoryOverLimit", named, 0, "Memory usage of %d bytes would exceed the quota of %d bytes"},
		UnpublishedPlace:               {"UnpublishedPlace", named, 0, "You must publish this place to use MemoryStoreService."},
		InvalidClientAccess:            {"InvalidClientAccess", named, 0, "MemoryStoreService must be called from server."},
		TransformCallbackFailed:        {"TransformCallbackFailed", named, 0, "Failed to invoke transformation callback function."},
		RequestThrottled:               {"RequestThrottled", named, 0, "Recent MemoryStores requests hit one or more limits."},
		UpdateConflict:                 {"UpdateConflict", named, 0, "Exceeded max number of retries."},
		UniverseMemoryFull:             {"UniverseFull", named, 0, universeFull},

		TopicInvalid:         {"TopicInvalid", unlogged, 0, "MessagingService: Topic name must be between 1 and %d characters."},
		MessageTooLarge:      {"MessageTooLarge", unlogged, 0, "MessagingService: Message exceeds the size limit of 1kB."},
		MessageInvalid:       {"MessageInvalid", unlogged, 0, "MessagingService: Cannot publish a message that does not convert to JSON."},
		MessagingThrottled:   {"MessagingThrottled", unlogged, 0, "MessagingService: The rate of requests exceeds the allowed limit."},
		TooManySubscriptions: {"TooManySubscriptions", unlogged, 0, "MessagingService: This server has reached its limit of %d subscriptions."},
		MessagingUnavailable: {"MessagingUnavailable", unlogged, 0, "MessagingService: Service disconnected."},
	}
	for b, name := range budgetNames[:RemoveVersion] {
		t[StandardReadGameServerThrottled+Code(b)] = text{
			name + "GameServerThrottled", named, 0, name + " request was throttled by game server limits or the request queue was full.",
		}
		t[StandardReadExperienceThrottled+Code(b)] = text{
			name + "ExperienceThrottled", named, 0, name + " request was throttled by experience limits.",
		}
	}
	return t
}()

// dropped holds what a call is told when its throttle queue is full, for the
// methods that have a number.
var dropped = map[Method]struct {
	number int
	call   string
}{
	GetAsync:       {301, "GetAsync"},
	BatchGetAsync:  {301, "BatchGetAsync"},
	SetAsync:       {302, "SetAsync"},
	IncrementAsync: {303, "IncrementAsync"},
	UpdateAsync:    {304, "UpdateAsync"},
	GetSortedAsync: {305, "GetSorted"},
	RemoveAsync:    {306, "RemoveAsync"},
}

// String returns the status's name. Several codes may share one.
func (c Code) String() string { return texts[c].name }

// Throttled reports whether c refuses a request for its rate.
func (c Code) Throttled() bool {
	switch c {
	case KeyThrottled, DatastoreThrottled, DataStructureRequestsOverLimit,
		PartitionRequestsOverLimit, TotalRequestsOverLimit, RequestThrottled:
		return true
	}
	return c >= StandardReadGameServerThrottled && c <= OrderedRemoveExperienceThrottled
}
