package datatypes

import (
	"strconv"
	"strings"
	"time"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// layouts gives the tokens that are a layout of package time, as en-us shows them.
var layouts = map[string]string{
	"LT": "3:04 PM", "LTS": "3:04:05 PM",
	"L": "01/02/2006", "l": "1/2/2006",
	"LL": "January 2, 2006", "ll": "Jan 2, 2006",
	"LLL": "January 2, 2006 3:04 PM", "lll": "Jan 2, 2006 3:04 PM",
	"LLLL": "Monday, January 2, 2006 3:04 PM", "llll": "Mon, Jan 2, 2006 3:04 PM",
	"YY": "06", "YYYY": "2006",
	"M": "1", "MM": "01", "MMM": "Jan", "MMMM": "January",
	"D": "2", "DD": "02", "DDDD": "002",
	"ddd": "Mon", "dddd": "Monday",
	"HH": "15", "h": "3", "hh": "03", "m": "4", "mm": "04", "s": "5", "ss": "05",
	"A": "PM", "a": "pm",
}

const longestToken = 4

func expandToken(at time.Time, token string) (string, bool) {
	switch token {
	case "DDD":
		return strconv.Itoa(at.YearDay()), true
	case "d":
		return strconv.Itoa(int(at.Weekday())), true
	case "dd":
		return at.Weekday().String()[:2], true
	case "H":
		return strconv.Itoa(at.Hour()), true
	case "S", "SS", "SSS":
		return at.Format(".000")[1 : 1+len(token)], true
	}
	layout, ok := layouts[token]
	return at.Format(layout), ok
}

// format replaces the longest token at each place. Text in square brackets stays as it is.
func (d *dateTime) format(t *vm.Thread, args object.Args) vm.Value {
	rest, _ := args.String(0), args.String(1)
	t.Spend(200 * len(rest))
	var out []byte
	at, brackets := d.time(), true
	for rest != "" {
		text, used := rest[:1], 1
		if brackets && rest[0] == '[' {
			end := strings.IndexByte(rest, ']')
			if brackets = end >= 0; brackets {
				text, used = rest[1:end], end+1
			}
		}
		for size := min(longestToken, len(rest)); size > 0; size-- {
			if expanded, ok := expandToken(at, rest[:size]); ok {
				text, used = expanded, size
				break
			}
		}
		out, rest = append(out, text...), rest[used:]
	}
	return vm.OwnedString(out)
}
