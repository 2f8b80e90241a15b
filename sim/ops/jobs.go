package ops

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
)

// A job's progress is a bookmark in the universe, and moves in the same instant
// as each of its writes. So whenever a job is cut off, and however often a Step
// is repeated, no key is changed twice and none is passed over.

const (
	// MaxFailures is the most failed keys that a job remembers.
	MaxFailures  = 1000
	maxErrorText = 300
	maxJobName   = 1000
)

// Job names a batch job: the same fields are the same job.
type Job struct {
	Script Text `json:"script"`
	Place
	AllScopes bool `json:"allScopes,omitempty"` // keys then read "scope/key"
	Stores    bool `json:"stores,omitempty"`    // the job's keys are the names of standard stores
	Prefix    Text `json:"prefix,omitempty"`
}

// Progress is how far a job has come, over all its runs.
type Progress struct {
	After     Text      `json:"after,omitempty"` // every key up to this one is done, or has failed
	Finished  bool      `json:"finished"`
	Changed   int       `json:"changed"`
	Removed   int       `json:"removed"`
	Unchanged int       `json:"unchanged"`
	Failed    []Failure `json:"failed,omitempty"`
}

// Failure is a key that a job could not process.
type Failure struct {
	Key   Text   `json:"key"`
	Error string `json:"error"`
}

func (j Job) bookmark() string {
	if j.Scope == wire.DefaultScope {
		j.Scope = "" // both spellings are one job
	}
	return string(encode(j))
}

// savedJobs returns the jobs that have progress.
func savedJobs(site Site) (jobs []Job) {
	for _, name := range site.Universe().Bookmarks() {
		if job := (Job{}); json.Unmarshal([]byte(name), &job) == nil {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// overlaps reports whether another job may have given the same script one of j's keys.
func (j Job) overlaps(other Job) bool {
	start := func(j Job) Text {
		if j.AllScopes {
			return j.Prefix
		}
		return Text(j.inStores().Scope) + "/" + j.Prefix
	}
	return j.Script == other.Script && j.Kind == other.Kind && j.Name == other.Name && j.bookmark() != other.bookmark() &&
		(hasPrefix(start(j), start(other)) || hasPrefix(start(other), start(j)))
}

func (j Job) progress(site Site) (p Progress) {
	_ = json.Unmarshal([]byte(site.Universe().Bookmark(j.bookmark())), &p) // a new job has none
	return p
}

func (j Job) save(site Site, p Progress) {
	site.Universe().SetBookmark(j.bookmark(), string(encode(p)))
}

// checkRoom keeps jobs from filling a universe that has a capacity.
func (j Job) checkRoom(site Site) error {
	if len(j.bookmark()) > maxJobName {
		return errors.New("the job's name and prefix are too long")
	} else if !site.Universe().Fits(1) {
		return wire.UniverseFull.New()
	}
	return nil
}

// keys returns what the job covers, in order.
func (j Job) keys(site Site) ([]Text, error) {
	var keys []Text
	if j.Stores {
		all, err := Structures{Kind: new(Kind(wire.Standard)), Prefix: j.Prefix}.Run(site)
		for _, s := range all {
			keys = append(keys, s.Name)
		}
		return keys, err
	}
	in, err := j.whole(j.AllScopes)
	if err != nil {
		return nil, err
	} else if in.Kind.IsMemory() {
		return nil, errors.New("a batch job works on a standard or an ordered data store")
	}
	for entry := range entries(site, in) {
		if !entry.Deleted && hasPrefix(Text(entry.Key), j.Prefix) {
			keys = append(keys, Text(entry.Key))
		}
	}
	slices.Sort(keys)
	return keys, nil
}

func (j Job) request(op wire.Op, method wire.Method, key Text) wire.Request {
	place := j.Place
	if j.AllScopes && len(key) > 2 && strings.Contains(string(key[1:]), "/") {
		scope, rest := splitKey(string(key))
		place.Scope, key = Text(scope), Text(rest)
	}
	return place.request(op, method, key)
}

// Due reports whether a key has still to be processed.
func (p *Progress) Due(key Text) bool {
	return !p.Finished && key > p.After || slices.ContainsFunc(p.Failed, func(f Failure) bool { return f.Key == key })
}

// Record notes what became of a key that was due.
func (p *Progress) Record(key Text, action Action, cause string) {
	p.Failed = slices.DeleteFunc(p.Failed, func(f Failure) bool { return f.Key == key })
	if !p.Finished {
		p.After = max(p.After, key)
	}
	switch action {
	case Write, Restore:
		p.Changed++
	case Delete:
		p.Removed++
	case Fail:
		p.Failed = append(p.Failed, Failure{key, strings.ToValidUTF8(cause[:min(len(cause), maxErrorText)], "?")})
	default:
		p.Unchanged++
	}
}

// OpenJob returns the keys that a job has still to process: those that failed, and
// those that it has not reached.
type OpenJob struct {
	Job
	Again  bool `json:"again,omitempty"`  // forget its progress
	DryRun bool `json:"dryRun,omitempty"` // only pretend to
}

// Work is the result of OpenJob.
type Work struct {
	Progress Progress `json:"progress"`
	Keys     []Text   `json:"keys"`
	// Quota is how many keys a minute the whole experience could process, or 0 if
	// the job shares no quota with anybody.
	Quota int `json:"quota"`
}

// Run implements Operation.
func (op OpenJob) Run(site Site) (Work, error) {
	keys, err := op.keys(site)
	if err != nil {
		return Work{}, err
	}
	work := Work{Progress: op.progress(site)}
	if store, err := find(site, op.Place); store.Deleted {
		return Work{}, wire.DatastoreDeleted.New()
	} else if err != nil && !op.Stores && site.Universe().Bookmark(op.bookmark()) == "" {
		return Work{}, err
	}
	if jobs := savedJobs(site); !op.Again && site.Universe().Bookmark(op.bookmark()) == "" {
		if at := slices.IndexFunc(jobs, op.overlaps); at >= 0 {
			return Work{}, fmt.Errorf("%q has run on the prefix %q, so some of these keys would be changed twice; --again allows that", op.Script, jobs[at].Prefix)
		}
	}
	if op.Again {
		if work.Progress = (Progress{}); !op.DryRun {
			site.Universe().SetBookmark(op.bookmark(), "")
		}
	}
	for _, failure := range work.Progress.Failed { // one that has gone since must leave the list too
		keys = append(keys, failure.Key)
	}
	slices.Sort(keys)
	work.Keys = slices.DeleteFunc(slices.Compact(keys), func(key Text) bool { return !work.Progress.Due(key) })
	if _, alone := site.(*File); !alone && !site.Universe().Limits().Off {
		limits, users := site.Universe().Limits().Experience, site.Universe().State(site.Now()).Users.Concurrent
		rate := func(o wire.Op) int { return limits.Rate(wire.BudgetFor(op.kind(), o)).For(users) }
		work.Quota = max(1, min(rate(wire.OpGet), rate(wire.OpSet), rate(wire.OpRemove)))
	}
	return work, nil
}

// Refusal is a request of a job's that the stores did not serve.
type Refusal struct {
	Text      string `json:"text"`
	Conflict  bool   `json:"conflict,omitempty"`  // the key has changed since it was fetched
	Temporary bool   `json:"temporary,omitempty"` // it may pass after a wait
}

// metered serves a request that spends the experience's quotas, as REST does.
func metered(site Site, req wire.Request) (*wire.Reply, *Refusal) {
	reply := new(wire.Reply)
	switch site.Apply(&req, reply); {
	case reply.Err != nil:
		return reply, &Refusal{Text: reply.Err.Text, Temporary: reply.Err.Status.Throttled() || reply.Err.Status == wire.InternalServerError}
	case reply.Conflict:
		return reply, &Refusal{Text: "another writer kept changing the key", Conflict: true}
	}
	return reply, nil
}

// Fetch reads one of a job's keys.
type Fetch struct {
	Job
	Key Text `json:"key"`
}

// Fetched is the result of Fetch. It has no Item and no Store if the key has gone.
type Fetched struct {
	Item     *Item      `json:"item,omitempty"`
	Revision int64      `json:"revision,omitempty"`
	Store    *Structure `json:"store,omitempty"`
	Refusal  *Refusal   `json:"refusal,omitempty"`
}

// Run implements Operation.
func (op Fetch) Run(site Site) (fetched Fetched, _ error) {
	if op.Stores {
		if s, err := find(site, Place{Name: op.Key}); err == nil {
			fetched.Store = &Structure{PlaceOf(s.Place), s.Keys, s.Bytes, s.Deleted, Time(s.Expires)}
		}
		return fetched, nil
	}
	req := op.request(wire.OpGet, wire.GetAsync, op.Key)
	reply, refusal := metered(site, req)
	if fetched.Refusal = refusal; reply.Found {
		in := op.inStores()
		in.Scope = req.Scope
		fetched.Item, fetched.Revision = new(itemOf(in, req.Key, &reply.Entry)), reply.Revision
	}
	return fetched, nil
}

// Action is what a job does with a key.
type Action string

// The actions.
const (
	Keep    Action = "unchanged"
	Write   Action = "changed"
	Delete  Action = "removed"  // a key is removed, and a store is marked for deletion
	Restore Action = "restored" // a store
	Fail    Action = "failed"
)

// Step carries out an action on a key, if that is still due and still has
// Revision, and moves the job past it.
type Step struct {
	Job
	Key      Text    `json:"key"`
	Action   Action  `json:"action"`
	Revision int64   `json:"revision,omitempty"`
	Version  Version `json:"version"`          // for Write
	Error    Text    `json:"error,omitempty"`  // for Fail
	DryRun   bool    `json:"dryRun,omitempty"` // only find whether the write is valid
}

// Stepped is the result of Step. After a Refusal the key is still due.
type Stepped struct {
	Progress Progress `json:"progress"`
	Refusal  *Refusal `json:"refusal,omitempty"`
}

// Run implements Operation.
func (op Step) Run(site Site) (Stepped, error) {
	req, writes := op.write()
	if refusal := op.validate(site, &req); refusal != nil || op.DryRun {
		return Stepped{Refusal: refusal}, nil
	}
	p := op.progress(site)
	if !p.Due(op.Key) {
		return Stepped{Progress: p}, nil
	}
	if err := op.checkRoom(site); err != nil {
		return Stepped{}, err
	}
	if writes {
		if _, refusal := metered(site, req); refusal != nil {
			return Stepped{p, refusal}, nil
		}
	}
	if p.Record(op.Key, op.Action, string(op.Error)); len(p.Failed) > MaxFailures || len(op.Key) > maxJobName {
		return Stepped{}, fmt.Errorf("a job stops at %d failed keys", MaxFailures)
	}
	op.save(site, p)
	return Stepped{Progress: p}, nil
}

func (op Step) validate(site Site, req *wire.Request) *Refusal {
	if op.Action != Write {
		return nil
	}
	err := (&Item{Place: op.Place, Version: op.Version}).checkFields()
	limits := site.Universe().Limits()
	if invalid := limits.Check(site.Now(), req); err == nil && invalid != nil {
		err = invalid
	}
	if err != nil {
		return &Refusal{Text: "the result cannot be stored: " + err.Error()}
	}
	return nil
}

func (op Step) write() (req wire.Request, writes bool) {
	switch {
	case op.Stores:
		return MarkStore{op.Key, op.Action == Delete}.request(), op.Action == Delete || op.Action == Restore
	case op.Action == Delete:
		req = op.request(wire.OpRemove, wire.RemoveAsync, op.Key)
	case op.Action == Write:
		req = op.request(wire.OpSet, wire.UpdateAsync, op.Key)
		req.Value, req.UserIDs, req.Metadata = string(op.Version.Value), op.Version.UserIDs, string(op.Version.Metadata)
	default:
		return req, false
	}
	req.Conditional, req.Revision = true, op.Revision
	return req, true
}

// FinishJob notes that a job has reached its last key. From then on only its
// failed keys are due.
type FinishJob struct{ Job }

// Run implements Operation.
func (op FinishJob) Run(site Site) (Progress, error) {
	p := op.progress(site)
	if err := op.checkRoom(site); err != nil || p.After == "" { // finished before, or it had no keys
		return p, err
	}
	p.After, p.Finished = "", true
	op.save(site, p)
	return p, nil
}

// leaveJobs takes erased keys out of the jobs' progress, without losing any job's
// place, and returns the jobs that still mention the user.
func (d digits) leaveJobs(site Site) (left []Mention) {
	u := site.Universe()
	for _, job := range savedJobs(site) {
		name, p := job.bookmark(), job.progress(site)
		mentions := func() bool { return d.in(name) || d.in(string(p.After)) || d.in(string(encode(p.Failed))) }
		if !mentions() {
			continue
		}
		keys, _ := job.keys(site) // a job that names nothing has none
		p.Failed = slices.DeleteFunc(p.Failed, func(f Failure) bool {
			_, exists := slices.BinarySearch(keys, f.Key)
			return !exists
		})
		if at, exists := slices.BinarySearch(keys, p.After); !exists && at > 0 {
			p.After = keys[at-1]
		} else if !exists {
			p.After = ""
		}
		if job.save(site, p); len(keys) == 0 {
			u.SetBookmark(name, "")
		} else if mentions() {
			left = append(left, Mention{Place: job.Place, In: []string{fmt.Sprintf("the progress of the batch job %q", job.Script)}})
		}
	}
	return left
}
