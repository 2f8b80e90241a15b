package findings

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var storePerPlayer = Rule{
	ID: "store-per-player",
	When: "A data store is named after a player on the server, or one place uses 3 stores that are named after user ids. " +
		"A name that stands in the source, or whose keys hold a user id, is not a player's",
	Why: "Stores are like a database's tables. One for each player cannot be listed, migrated or erased by a " +
		"template as keys can, and the dashboards give up beyond 100 stores.",
	Fix: "Use one store, with a key such as User_{UserId} for each player.",
}

var unstableKey = Rule{
	ID:   "unstable-key",
	When: "A data store key holds the name of a player on the server, and the source could not have spelled it from a user id",
	Why:  "Players can change their names. Their data then seems gone, and whoever takes the old name gets it.",
	Fix:  "Build keys from player.UserId.",
}

const (
	// namesChecked is how many of its keys a place has checked, since all follow one pattern.
	namesChecked = 256
	// A number this large is no shard or version that happens to equal a user id.
	distinctiveID = 1000
	playerStores  = 3
)

// naming is what the names that one place uses have shown.
type naming struct {
	checked int
	stores  []string // that may each be a player's
}

// userPrefix matches the text before a number that is surely a user id.
var userPrefix = regexp.MustCompile(`(?i)(player|user)(id)?[^a-z0-9]?$`)

func (c *Checker) checkNames(x *call) {
	n := &x.site.naming
	if x.Request.Kind.IsMemory() || n.checked == namesChecked {
		return
	}
	n.checked++
	if x.site.wants(&unstableKey) {
		if p := c.playerNamedIn(x.server, x.key.structure.scope+"/"+x.key.name); p != nil {
			c.report(&unstableKey, x.moment(), x.key, fmt.Sprintf("the key %s holds the name of user %d, which can change", x.key, p.UserID))
		}
	}
	if name := x.Request.Name; x.site.wants(&storePerPlayer) && !slices.Contains(n.stores, name) {
		c.checkStoreName(x, name)
	}
}

func (c *Checker) checkStoreName(x *call, name string) {
	sure := c.playerNamedIn(x.server, name) != nil
	likely := sure
	for before, id := range numbers(name) {
		present := x.server.find(id) != nil
		labelled := userPrefix.MatchString(before)
		sure = sure || present && (labelled || id >= distinctiveID)
		likely = likely || present || labelled
	}
	keyedByUser := x.server.arrival(0, x.key.name) != nil
	if !likely || keyedByUser && !sure {
		return
	}
	n := &x.site.naming
	if n.stores = append(n.stores, name); (sure || len(n.stores) == playerStores) && !slices.ContainsFunc(n.stores, c.inSource) {
		c.report(&storePerPlayer, x.moment(), x.key, fmt.Sprintf("%s is named after one player", x.key.structure),
			fmt.Sprintf("stores used here: %q", n.stores))
	}
}

// playerNamedIn returns a player whose name text must have been built from, or nil.
func (c *Checker) playerNamedIn(s *server, text string) *player {
	for i := range s.players {
		p := &s.players[i]
		_, after, found := strings.Cut(text, p.Name)
		if !found || after != "" && isDigit(after[0]) {
			continue
		}
		// A simulated player is called Player7, which is also what "Player" .. UserId gives.
		stem, numbered := strings.CutSuffix(p.Name, strconv.FormatInt(p.UserID, 10))
		if c.inSource(p.Name) || numbered && c.prefixInSource(stem) {
			return nil
		}
		return p
	}
	return nil
}
