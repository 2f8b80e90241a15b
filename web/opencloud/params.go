package opencloud

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/opencloud/internal/filter"
)

// segment returns the part of the path that stands for "{name}", or "" if the route has none.
func (c *call) segment(name string) string {
	i := slices.Index(c.route.segments, name)
	if i < 0 {
		return ""
	}
	return c.unescape(c.segments[i], url.PathUnescape)
}

func (c *call) unescape(escaped string, unescape func(string) (string, error)) string {
	text, err := unescape(escaped)
	if err != nil || !utf8.ValidString(text) {
		c.refuse(invalid("'%s' is not percent-encoded UTF-8.", escaped))
	}
	return text
}

// escape writes a name as a segment that reads back as that name.
func escape(name string) string {
	escaped := url.PathEscape(name)
	if verb, ok := strings.CutSuffix(escaped, ":listRevisions"); ok {
		return verb + "%3AlistRevisions"
	}
	return escaped
}

type parameter struct{ name, value string }

func (c *call) parseQuery() {
	for pair := range strings.SplitSeq(c.request.URL.RawQuery, "&") {
		if name, value, _ := strings.Cut(pair, "="); value != "" {
			name = strings.ReplaceAll(c.unescape(name, url.QueryUnescape), "_", "")
			c.query = append(c.query, parameter{name, c.unescape(value, url.QueryUnescape)})
		}
	}
}

// text returns a query parameter, or "". Clients write "pageToken", "PageToken"
// and "page_token", and send empty parameters for those that they lack.
func (c *call) text(name string) string {
	for _, p := range c.query {
		if strings.EqualFold(p.name, name) {
			return p.value
		}
	}
	return ""
}

// parsed returns a query parameter of some type, or fallback if it is absent.
func parsed[T any](c *call, name string, fallback T, parse func(string) (T, error)) T {
	text := c.text(name)
	if text == "" {
		return fallback
	}
	value, err := parse(text)
	if err != nil {
		c.refuse(notValid(name, text))
	}
	return value
}

func (c *call) flag(name string) bool { return c.choice(name, "false", "true") == "true" }

func (c *call) integer(name string, fallback int64) int64 {
	return parsed(c, name, fallback, func(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) })
}

// count returns a size, which is the usual one if absent or 0, and at most the largest.
func (c *call) count(name string, size pageSize) int {
	n := c.integer(name, 0)
	if n < 0 {
		c.refuse(notValid(name, c.text(name)))
	}
	return int(min(cmp.Or(n, int64(size.usual)), int64(size.most)))
}

// choice returns the option that a parameter names, in any letter case. The first is the default.
func (c *call) choice(name string, options ...string) string {
	return parsed(c, name, options[0], func(text string) (string, error) {
		i := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, text) })
		if i < 0 {
			return "", strconv.ErrSyntax
		}
		return options[i], nil
	})
}

// descending reads orderBy, for a listing that can be ordered by that one field.
func (c *call) descending(field string) bool {
	return strings.HasSuffix(c.choice("orderBy", "asc", "desc", field, field+" asc", field+" desc"), "desc")
}

// filter passes each condition of the filter to apply, which says whether the listing supports it.
func (c *call) filter(supported string, apply func(filter.Condition) bool) {
	conditions, err := filter.Parse(c.text("filter"))
	if err != nil {
		c.refuse(invalid("The provided filter is invalid: %v.", err))
	}
	for _, condition := range conditions {
		if !apply(condition) {
			c.refuse(invalid("The provided filter is invalid: this listing takes %s.", supported))
		}
	}
}

// prefixFilter reads the one filter that listings of stores and entries have.
func (c *call) prefixFilter() (prefix string) {
	c.filter(`id.startsWith("prefix")`, func(condition filter.Condition) bool {
		prefix = condition.Value
		return condition.Field == "id" && condition.Operator == filter.StartsWith && condition.Quoted
	})
	return prefix
}

// parseMilli reads an RFC 3339 time as Unix milliseconds. It never returns 0,
// which is no time to the engines.
func parseMilli(text string) (int64, error) {
	t, err := time.Parse(time.RFC3339, text)
	return cmp.Or(t.UnixMilli(), -1), err
}

// parseDuration reads seconds in protobuf's form, such as "1.5s".
func parseDuration(text string) (time.Duration, error) {
	seconds, ok := strings.CutSuffix(text, "s")
	if !ok || strings.Trim(seconds, "0123456789.") != "" {
		return 0, strconv.ErrSyntax
	}
	f, err := strconv.ParseFloat(seconds, 64)
	return wire.Seconds(f), err
}

// timestamp writes a time in protobuf's form, with 0, 3, 6 or 9 decimals.
func timestamp(t wire.Time) string {
	layout := "2006-01-02T15:04:05.000000000Z"
	switch {
	case t%1e9 == 0:
		return t.UTC().Format(time.RFC3339)
	case t%1e6 == 0:
		layout = "2006-01-02T15:04:05.000Z"
	case t%1e3 == 0:
		layout = "2006-01-02T15:04:05.000000Z"
	}
	return t.UTC().Format(layout)
}
