package wire

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"
)

func TestCheckGivesTheServicesTexts(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n) }
	now := Time(time.Hour)
	for _, c := range []struct {
		kind   Kind
		op     Op
		change func(*Request)
		want   string
	}{
		{Standard, OpGet, func(r *Request) { r.Name, r.Scope, r.Key = long(50), long(50), long(50) }, ""},
		{Standard, OpGet, func(r *Request) { r.Name = "" }, "DataStore name can't be empty string"},
		{Standard, OpGet, func(r *Request) { r.Name = long(51) }, "DataStore name is too long"},
		{Standard, OpGet, func(r *Request) { r.Scope = long(51) }, "DataStore scope is too long"},
		{Ordered, OpGet, func(r *Request) { r.Scope = "" }, "DataStore scope can't be empty string"},
		{Standard, OpGet, func(r *Request) { r.Key = "" }, "101: Key name can't be empty."},
		{Standard, OpGet, func(r *Request) { r.Key = long(49) + "é" }, "102: Key name exceeds the 50 character limit."},
		{Standard, OpGet, func(r *Request) { r.Scope, r.Key = "", long(50)+"/"+long(50) }, ""},
		{Standard, OpGet, func(r *Request) { r.Scope, r.Key = "", "s/" }, "101: Key name can't be empty."},
		{Standard, OpGet, func(r *Request) { r.Scope, r.Key = "", "/k" }, "518: Invalid key format with allScopes = true."},
		{Ordered, OpSet, func(r *Request) { r.Value = "1.5" }, "103: double is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.Value = `{"m":null,"t":"numeric","v":"nan"}` }, "103: double is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.Value = `"1"` }, "103: string is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.Value = "true" }, "103: bool is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.Value = "[]" }, "103: Array is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.Value = `{"a":1}` }, "103: Dictionary is not allowed in data stores."},
		{Ordered, OpSet, func(r *Request) { r.UserIDs = make([]int64, 5) }, ""},
		{Standard, OpSet, func(r *Request) { r.Value = long(4_194_305) }, "105: Serialized value exceeds 4MB limit."},
		{Ordered, OpList, func(r *Request) { r.Query.Count = 101 }, "106: PageSize must be within a predefined range."},
		{Ordered, OpList, func(r *Request) { r.Query.Count = 0 }, "106: PageSize must be within a predefined range."},
		{Standard, OpList, func(r *Request) { r.Query.Count = -1 }, "106: PageSize must be within a predefined range."},
		{Ordered, OpList, func(r *Request) { r.Query.Min, r.Query.HasMin, r.Query.HasMax = 1, true, true }, "107: MaxValue must be greater than or equal to MinValue."},
		{Standard, OpSet, func(r *Request) { r.Metadata = `{"` + long(50) + `":1,"a\",:":["` + long(60) + `",{"b":2}]}` }, ""},
		{Standard, OpSet, func(r *Request) { r.Metadata = `{"a":"` + long(250) + `"}` }, ""},
		{Standard, OpSet, func(r *Request) { r.Metadata = `{"a":"` + long(150) + `","b":"` + long(150) + `"}` }, "511: Metadata attribute size exceeds 300 bytes limit."},
		{Standard, OpSet, func(r *Request) { r.Metadata = `{"a":[1],"` + long(51) + `":1}` }, "511: Metadata attribute size exceeds 50 bytes limit."},
		{Standard, OpSet, func(r *Request) { r.Metadata = `{"a":"` + long(251) + `"}` }, "511: Metadata attribute size exceeds 250 bytes limit."},
		{Standard, OpIncrement, func(r *Request) { r.UserIDs = make([]int64, 5) }, "512: UserID size exceeds limit of 4"},
		{Standard, OpSet, func(r *Request) { r.Metadata = "[1]" }, "513: Attribute metadata format is invalid"},
		{Standard, OpGetVersionAtTime, func(r *Request) { r.Query.At = 70 * 60_000 }, ""},
		{Standard, OpGetVersionAtTime, func(r *Request) { r.Query.At = 70*60_000 + 1 }, "InvalidTimestamp: Timestamp must be positive and not more than ten minutes in the future."},
		{Ordered, OpBatchGet, func(r *Request) { r.Query = nil }, "BatchGetAsync takes between 1 and 100 keys."},
		{Ordered, OpBatchGet, func(r *Request) { r.Query.Keys = []string{"a", ""} }, "101: Key name can't be empty."},
		{Standard, OpBatchGet, func(*Request) {}, "BatchGetAsync is only supported on an OrderedDataStore."},
		{Queue, OpGet, func(*Request) {}, "OperationNotAllowed: The operation 'get' does not apply to this queue."},

		{SortedMap, OpSet, func(r *Request) { r.Key, r.SortKey, r.Value = long(128), StringKey(long(128)), long(32_768) }, ""},
		{HashMap, OpGet, func(r *Request) { r.Name = "" }, "InvalidRequest: The provided name is not valid."},
		{HashMap, OpGet, func(r *Request) { r.Key = long(129) }, "InvalidParameter: The provided key is not valid."},
		{HashMap, OpSet, func(r *Request) { r.Value = long(32_769) }, "ItemValueSizeTooLarge: The item value size is too large."},
		{Queue, OpAdd, func(r *Request) { r.Expiration = -1 }, "InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000."},
		{Queue, OpAdd, func(r *Request) { r.Value = "" }, "InvalidRequest: Unable to convert value to json."},
		{Queue, OpAdd, func(r *Request) { r.Priority = math.NaN() }, "InvalidRequest: The field 'priority' must be a finite number."},
		{SortedMap, OpSet, func(r *Request) { r.SortKey = NumberKey(math.NaN()) }, "InvalidRequest: Unable to convert sortKey to a valid number or string."},
		{SortedMap, OpList, func(r *Request) { r.Query.Upper.SortKey = StringKey(long(129)) }, "InvalidRequest: Unable to convert sortKey to a valid number or string."},
		{SortedMap, OpList, func(r *Request) { r.Query.Count = 201 }, "InvalidRequest: The field 'count' must be between 1 and 200."},
		{Queue, OpRead, func(r *Request) { r.Query.Count = 101 }, "InvalidRequest: The field 'count' must be between 1 and 100."},
	} {
		limits := DefaultLimits()
		req := Request{Kind: c.kind, Op: c.op, Name: "n", Scope: "s", Key: "k", Value: "1", Query: &Query{Count: 1}}
		c.change(&req)
		got := ""
		if err := limits.Check(now, &req); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.kind, c.op, got, c.want)
		}
	}
}

func TestErrorsHaveATextAndALogLine(t *testing.T) {
	for _, c := range []struct {
		err       *Error
		text, log string
	}{
		{
			QueueFull(SetAsync, OrderedWrite), "302: SetAsync request dropped. Request was throttled but queue was full.",
			"DataStoreService: OrderedWriteGameServerThrottled: OrderedWrite request was throttled by game server limits or the request queue was full. API: SetAsync, Data Store: S",
		},
		{
			ExperienceThrottled(StandardWrite), "StandardWriteExperienceThrottled: StandardWrite request was throttled by experience limits.",
			"DataStoreService: StandardWriteExperienceThrottled: StandardWrite request was throttled by experience limits. API: SetAsync, Data Store: S",
		},
		{
			Internal(Ordered), "502: API Services rejected request with error. Error code: 0 Reason: An internal server error occurred.",
			"DataStoreService: InternalServerError: An internal server error occurred. API: SetAsync, Data Store: S",
		},
		{Internal(Queue), "InternalError: Internal Error.", "MemoryStoreService: InternalError: Internal Error. API: SetAsync, Data Structure: S"},
		{NoPages.New(), "No pages to advance to", ""},
	} {
		if text, log := c.err.Error(), c.err.LogLine(SetAsync, "S"); text != c.text || log != c.log {
			t.Errorf("got\n%s\n%s\nwant\n%s\n%s", text, log, c.text, c.log)
		}
	}
	for code := range Code(NumCodes) {
		if texts[code].name == "" || texts[code].message == "" {
			t.Errorf("code %d has no text", code)
		}
	}
	for method := range Method(NumMethods) {
		if parsed, ok := ParseMethod(method.String()); !ok || parsed != method || method.String() == "" {
			t.Errorf("method %d is named %q", method, method)
		}
	}
}

func TestEverySettingIsDescribedAndValidated(t *testing.T) {
	limits := DefaultLimits()
	if err := limits.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, s := range limits.Settings() {
		if strings.HasSuffix(s.Key, ".") || s.Doc == "" || strings.HasSuffix(s.Doc, ": ") {
			t.Errorf("setting %q is described as %q", s.Key, s.Doc)
		}
	}
	for want, change := range map[string]func(*Limits){
		"server.ordered_list.per_player must be between 0 and 2000000000, not -1": func(l *Limits) { l.Server.OrderedList.PerPlayer = -1 },
		"memory_store.partitions must be between 1 and 4096, not 0":               func(l *Limits) { l.MemoryStore.Partitions = 0 },
		"server.cache_seconds must be between 0 and 2000000000, not NaN":          func(l *Limits) { l.Server.CacheSeconds = math.NaN() },
	} {
		bad := DefaultLimits()
		change(&bad)
		if err, ok := errors.AsType[*SettingError](bad.Validate()); !ok || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
