package wire

// Sizes count in powers of two.
const (
	KB = 1024
	MB = 1024 * KB
)

// Limits holds every number of both services that Roblox may change. Each field
// has its key in sandstore.toml, a description, and its least value if above 0.
type Limits struct {
	// Off lifts every rate and quota, and no validation.
	Off bool `toml:"-"`

	Server      ServerLimits      `toml:"server" doc:"each game server's data store budgets"`
	Experience  ExperienceLimits  `toml:"experience" doc:"data store rates that all servers and REST share"`
	DataStore   DataStoreLimits   `toml:"data_store" doc:"sizes, throughput and history of data stores"`
	MemoryStore MemoryStoreLimits `toml:"memory_store" doc:"sizes and quotas of memory stores"`
	Messaging   MessagingLimits   `toml:"messaging" doc:"sizes and rates of MessagingService"`
	Extended    ExtendedLimits    `toml:"extended" doc:"Extended Services: monthly budgets for use above the quotas"`
}

// ServerRate is a rate that grows with a server's players.
type ServerRate struct {
	Base      int `toml:"base" doc:"a minute"`
	PerPlayer int `toml:"per_player" doc:"more a minute for each player on the server"`
}

// For returns the rate a minute with that many players.
func (r ServerRate) For(players int) int { return r.Base + r.PerPlayer*players }

// Rate is a rate that grows with the experience's concurrent users.
type Rate struct {
	Base    int `toml:"base" doc:"a minute"`
	PerUser int `toml:"per_user" doc:"more a minute for each concurrent user"`
}

// For returns the rate a minute with that many users.
func (r Rate) For(users int) int { return r.Base + r.PerUser*users }

// Space is a size that grows with the experience's users.
type Space struct {
	BaseKB    float64 `toml:"base_kb" doc:"KB"`
	PerUserKB float64 `toml:"per_user_kb" doc:"more KB for each user"`
}

// For returns the size in bytes with that many users.
func (s Space) For(users int) int {
	// The conversion keeps the product from being fused with the sum.
	return int(min((s.BaseKB+float64(s.PerUserKB*float64(users)))*KB, 1<<62))
}

// ServerLimits are the limits that a game server enforces on itself.
type ServerLimits struct {
	StandardRead   ServerRate `toml:"standard_read" doc:"reads of standard stores"`
	StandardWrite  ServerRate `toml:"standard_write" doc:"writes to standard stores"`
	StandardList   ServerRate `toml:"standard_list" doc:"pages of keys, versions and stores"`
	StandardRemove ServerRate `toml:"standard_remove" doc:"removes from standard stores"`
	OrderedRead    ServerRate `toml:"ordered_read" doc:"reads of ordered stores"`
	OrderedWrite   ServerRate `toml:"ordered_write" doc:"writes to ordered stores"`
	OrderedList    ServerRate `toml:"ordered_list" doc:"sorted pages"`
	OrderedRemove  ServerRate `toml:"ordered_remove" doc:"removes from ordered stores"`
	RemoveVersion  ServerRate `toml:"remove_version" doc:"calls of RemoveVersionAsync"`

	MaxRate             ServerRate `toml:"max_rate" doc:"most that SetRateLimitForRequestType takes for the Standard and Ordered types"`
	MaxLegacyRate       ServerRate `toml:"max_legacy_rate" doc:"most that it takes for GetAsync and SetIncrementAsync"`
	MaxLegacySortedRate ServerRate `toml:"max_legacy_sorted_rate" doc:"most that it takes for SetIncrementSortedAsync"`
	MaxLegacyListRate   ServerRate `toml:"max_legacy_list_rate" doc:"most that it takes for the older listing and version types"`

	StartMinutes    float64 `toml:"start_minutes" doc:"minutes' worth of each budget that a server starts with"`
	CapMinutes      float64 `toml:"cap_minutes" doc:"most minutes' worth that a budget saves up; 0 is no cap"`
	QueueLength     int     `toml:"queue_length" doc:"requests in each of the four throttle queues"`
	CacheSeconds    float64 `toml:"cache_seconds" doc:"seconds for which a value stays in the read cache"`
	OnUpdateSeconds float64 `toml:"on_update_seconds" min:"0.001" doc:"seconds between the polls of OnUpdate"`
}

// Rate returns the default rate of b.
func (l *ServerLimits) Rate(b Budget) ServerRate {
	return *[NumBudgets]*ServerRate{
		&l.StandardRead, &l.StandardWrite, &l.StandardList, &l.StandardRemove,
		&l.OrderedRead, &l.OrderedWrite, &l.OrderedList, &l.OrderedRemove, &l.RemoveVersion,
	}[b]
}

// ExperienceLimits are the data store rates of the whole experience.
type ExperienceLimits struct {
	StandardRead   Rate `toml:"standard_read" doc:"reads of standard stores"`
	StandardWrite  Rate `toml:"standard_write" doc:"writes to standard stores"`
	StandardList   Rate `toml:"standard_list" doc:"pages of keys, versions and stores"`
	StandardRemove Rate `toml:"standard_remove" doc:"removes from standard stores"`
	OrderedRead    Rate `toml:"ordered_read" doc:"reads of ordered stores"`
	OrderedWrite   Rate `toml:"ordered_write" doc:"writes to ordered stores"`
	OrderedList    Rate `toml:"ordered_list" doc:"sorted pages"`
	OrderedRemove  Rate `toml:"ordered_remove" doc:"removes from ordered stores"`
}

// Rate returns the rate that b counts against.
func (l *ExperienceLimits) Rate(b Budget) Rate {
	return *[...]*Rate{
		&l.StandardRead, &l.StandardWrite, &l.StandardList, &l.StandardRemove,
		&l.OrderedRead, &l.OrderedWrite, &l.OrderedList, &l.OrderedRemove,
	}[b.Shared()]
}

// DataStoreLimits bound standard and ordered stores.
type DataStoreLimits struct {
	NameBytes          int `toml:"name_bytes" min:"1" doc:"bytes in a store's name"`
	ScopeBytes         int `toml:"scope_bytes" min:"1" doc:"bytes in a scope"`
	KeyBytes           int `toml:"key_bytes" min:"1" doc:"bytes in a key"`
	ValueBytes         int `toml:"value_bytes" min:"1" doc:"bytes of JSON in a value"`
	MetadataBytes      int `toml:"metadata_bytes" doc:"bytes of JSON in a key's metadata"`
	MetadataKeyBytes   int `toml:"metadata_key_bytes" doc:"bytes in the name of a metadata attribute"`
	MetadataValueBytes int `toml:"metadata_value_bytes" doc:"bytes in the value of a metadata attribute"`
	UserIDs            int `toml:"user_ids" doc:"user ids on a key"`

	KeyPageSize       int `toml:"key_page_size" min:"1" doc:"keys on a page by default"`
	VersionPageSize   int `toml:"version_page_size" min:"1" doc:"versions on a page by default"`
	StorePageSize     int `toml:"store_page_size" min:"1" doc:"stores on a page by default"`
	MaxPageSize       int `toml:"max_page_size" min:"1" doc:"most keys, versions or stores on a page"`
	SortedPageSize    int `toml:"sorted_page_size" min:"1" doc:"entries on a sorted page by default"`
	MaxSortedPageSize int `toml:"max_sorted_page_size" min:"1" doc:"most entries on a sorted page"`
	ListScanKeys      int `toml:"list_scan_keys" min:"1" doc:"keys checked for one page that excludes deleted keys"`
	BatchKeys         int `toml:"batch_keys" min:"1" doc:"keys in one BatchGetAsync"`

	KeyReadKB     int   `toml:"key_read_kb" doc:"KB read from one key in a minute"`
	KeyWriteKB    int   `toml:"key_write_kb" doc:"KB written to one key in a minute"`
	StoreRequests int   `toml:"store_requests" doc:"requests to one store in a minute; 0 is no limit"`
	Storage       Space `toml:"storage" doc:"compressed latest versions, by lifetime users; an excess refuses nothing"`

	VersionDays      int `toml:"version_days" max:"36500" doc:"days for which a superseded version or a tombstone is kept"`
	DeletedStoreDays int `toml:"deleted_store_days" max:"36500" doc:"days for which a store marked for deletion can be restored"`
}

// MemoryStoreLimits bound hash maps, sorted maps and queues.
type MemoryStoreLimits struct {
	NameBytes    int `toml:"name_bytes" min:"1" doc:"bytes in a structure's name"`
	KeyBytes     int `toml:"key_bytes" min:"1" doc:"bytes in a key"`
	SortKeyBytes int `toml:"sort_key_bytes" doc:"bytes in a string sort key"`
	ValueBytes   int `toml:"value_bytes" min:"1" doc:"bytes of JSON in a value"`
	RangeCount   int `toml:"range_count" min:"1" doc:"items in a sorted map's range or on a hash map's page"`
	ReadCount    int `toml:"read_count" min:"1" doc:"items in one read of a queue"`

	ExpirationSeconds   int     `toml:"expiration_seconds" doc:"seconds that an item lives at most, and by default"`
	InvisibilitySeconds float64 `toml:"invisibility_seconds" doc:"seconds for which a read hides queue items by default"`
	PollSeconds         float64 `toml:"poll_seconds" min:"0.001" doc:"seconds between the attempts of a waiting ReadAsync"`
	UpdateAttempts      int     `toml:"update_attempts" min:"1" doc:"conflicts after which UpdateAsync fails with UpdateConflict"`

	Memory   Space `toml:"memory" doc:"all items, by the peak of concurrent users"`
	PeakDays int   `toml:"peak_days" max:"36500" doc:"days for which the memory quota keeps a peak of users"`
	Units    Rate  `toml:"units" doc:"request units of the experience"`

	StructureItems int `toml:"structure_items" doc:"items in one sorted map or queue"`
	StructureBytes int `toml:"structure_bytes" doc:"bytes in one sorted map or queue"`
	StructureUnits int `toml:"structure_units" doc:"request units of one structure in a minute"`
	Partitions     int `toml:"partitions" min:"1" max:"4096" doc:"partitions over which a hash map is spread"`
	PartitionUnits int `toml:"partition_units" doc:"request units of one partition in a minute"`
	KeyReadUnits   int `toml:"key_read_units" doc:"read units of one hash map key in a minute"`
	KeyWriteUnits  int `toml:"key_write_units" doc:"write units of one hash map key in a minute"`
}

// FleetRate is a rate that grows with the experience's servers.
type FleetRate struct {
	Base      int `toml:"base" doc:"a minute"`
	PerServer int `toml:"per_server" doc:"more a minute for each server"`
}

// For returns the rate a minute with that many servers.
func (r FleetRate) For(servers int) int { return r.Base + r.PerServer*servers }

// MessagingLimits bound MessagingService.
type MessagingLimits struct {
	TopicCharacters int `toml:"topic_characters" min:"1" doc:"characters in a topic"`
	StringBytes     int `toml:"string_bytes" min:"1" doc:"bytes in a message that is a string"`
	JSONBytes       int `toml:"json_bytes" min:"1" doc:"bytes of JSON in any other message"`

	Sent          ServerRate `toml:"sent" doc:"messages that one server publishes"`
	TopicReceived FleetRate  `toml:"topic_received" doc:"messages that servers receive on one topic"`
	Received      FleetRate  `toml:"received" doc:"messages that servers receive on all topics"`

	Subscriptions          int `toml:"subscriptions" doc:"topics that an empty server may listen to"`
	SubscriptionsPerPlayer int `toml:"subscriptions_per_player" doc:"more topics for each player on the server"`
	SubscribeRequests      int `toml:"subscribe_requests" doc:"calls of SubscribeAsync on one server in a minute"`
}

// ExtendedLimits are the monthly budgets of Extended Services, in US dollars. A
// resource without a budget keeps to its default quota.
type ExtendedLimits struct {
	StandardRead   float64 `toml:"standard_read" doc:"dollars a month for reads of standard stores; 0 is off"`
	StandardWrite  float64 `toml:"standard_write" doc:"dollars a month for writes to standard stores; 0 is off"`
	StandardList   float64 `toml:"standard_list" doc:"dollars a month for pages of keys, versions and stores; 0 is off"`
	StandardRemove float64 `toml:"standard_remove" doc:"dollars a month for removes from standard stores; 0 is off"`
	OrderedRead    float64 `toml:"ordered_read" doc:"dollars a month for reads of ordered stores; 0 is off"`
	OrderedWrite   float64 `toml:"ordered_write" doc:"dollars a month for writes to ordered stores; 0 is off"`
	OrderedList    float64 `toml:"ordered_list" doc:"dollars a month for sorted pages; 0 is off"`
	OrderedRemove  float64 `toml:"ordered_remove" doc:"dollars a month for removes from ordered stores; 0 is off"`
	Storage        float64 `toml:"storage" doc:"dollars a month for data store storage; 0 is off"`
	MemoryUnits    float64 `toml:"memory_units" doc:"dollars a month for memory store request units; 0 is off"`
	MemorySize     float64 `toml:"memory_size" doc:"dollars a month for memory store items; 0 is off"`
}

// DefaultLimits returns the limits of the live services.
func DefaultLimits() Limits {
	point, sorted, list := ServerRate{60, 40}, ServerRate{30, 5}, ServerRate{5, 2}
	return Limits{
		Server: ServerLimits{
			StandardRead: point, StandardWrite: point, StandardList: list, StandardRemove: point,
			OrderedRead: point, OrderedWrite: sorted, OrderedList: list, OrderedRemove: sorted,
			RemoveVersion: list,
			MaxRate:       ServerRate{10_000, 200},
			MaxLegacyRate: point, MaxLegacySortedRate: sorted, MaxLegacyListRate: list,
			StartMinutes: 2, QueueLength: 30, CacheSeconds: 4, OnUpdateSeconds: 60,
		},
		Experience: ExperienceLimits{
			StandardRead: Rate{300, 40}, StandardWrite: Rate{300, 20}, StandardList: Rate{300, 2}, StandardRemove: Rate{300, 40},
			OrderedRead: Rate{300, 40}, OrderedWrite: Rate{300, 20}, OrderedList: Rate{300, 2}, OrderedRemove: Rate{300, 40},
		},
		DataStore: DataStoreLimits{
			NameBytes: 50, ScopeBytes: 50, KeyBytes: 50, ValueBytes: 4 * MB,
			MetadataBytes: 300, MetadataKeyBytes: 50, MetadataValueBytes: 250, UserIDs: 4,
			KeyPageSize: 50, VersionPageSize: 1024, StorePageSize: 32, MaxPageSize: 1024,
			SortedPageSize: 50, MaxSortedPageSize: 100, ListScanKeys: 512, BatchKeys: 100,
			KeyReadKB: 25 * MB / KB, KeyWriteKB: 4 * MB / KB,
			Storage:     Space{500 * MB / KB, MB / KB},
			VersionDays: 30, DeletedStoreDays: 30,
		},
		MemoryStore: MemoryStoreLimits{
			NameBytes: 128, KeyBytes: 128, SortKeyBytes: 128, ValueBytes: 32 * KB, RangeCount: 200, ReadCount: 100,
			ExpirationSeconds: 3_888_000, InvisibilitySeconds: 30, PollSeconds: 2, UpdateAttempts: 20,
			Memory: Space{64, 1.2}, PeakDays: 8, Units: Rate{1000, 120},
			StructureItems: 1_000_000, StructureBytes: 100 * MB, StructureUnits: 100_000,
			Partitions: 8, PartitionUnits: 30_000, KeyReadUnits: 15_000, KeyWriteUnits: 5_000,
		},
		Messaging: MessagingLimits{
			TopicCharacters: 80, StringBytes: KB, JSONBytes: 940,
			Sent: ServerRate{600, 240}, TopicReceived: FleetRate{40, 80}, Received: FleetRate{400, 200},
			Subscriptions: 20, SubscriptionsPerPlayer: 8, SubscribeRequests: 240,
		},
	}
}
