package lib

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var osLibrary = vm.SharedTable(
	vm.Func("clock", func(t *vm.Thread, _ vm.Args) vm.Value { return vm.Number(localOf(t).host.Clock()) }),
	vm.Func("date", osDate),
	vm.Func("difftime", osDiffTime),
	vm.Func("time", osTime),
)

// calendarFuel is the price of working out one part of a date.
const calendarFuel = 100

func osDiffTime(t *vm.Thread, args vm.Args) vm.Value {
	earlier := toInt64(t.OptNumber(args, 1, 0))
	return vm.Number(float64(toInt64(t.CheckNumber(args, 0))) - float64(earlier))
}

func osTime(t *vm.Thread, args vm.Args) vm.Value {
	if args.At(0).IsNil() {
		return vm.Number(float64(localOf(t).host.Now().Unix()))
	}
	t.CheckTable(args, 0)
	t.Spend(2 * calendarFuel)
	const required = -1
	field := func(name string, fallback int) int {
		if f, ok := t.Index(args[0], vm.String(name)).ToNumber(); ok {
			return vm.Truncate(f)
		}
		if fallback == required {
			panic(t.Errorf("field '%s' missing in date table", name))
		}
		return fallback
	}
	sinceMidnight := field("sec", 0) + 60*field("min", 0) + 3600*field("hour", 12)
	day, month, year := field("day", required), field("month", required), field("year", required)
	if month < 0 && month%12 == -10 {
		month, day = month+1, day-30 // Luau gives a February that is reached backwards 30 days
	}
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix()
	if seconds := midnight + int64(sinceMidnight); midnight >= 0 && seconds >= 0 {
		return vm.Number(float64(seconds))
	}
	return vm.Nil
}

func osDate(t *vm.Thread, args vm.Args) vm.Value {
	format, universal := strings.CutPrefix(beforeZero(t, t.OptString(args, 0, "%c")), "!")
	seconds := localOf(t).host.Now().Unix()
	if !args.At(1).IsNil() {
		seconds = toInt64(t.CheckNumber(args, 1))
	}
	date := time.Unix(seconds, 0).UTC()
	// C's calendar counts years from 1900 in 32 bits.
	if year := date.Year() - 1900; year < math.MinInt32 || year > math.MaxInt32 || seconds < 0 && !universal {
		return vm.Nil
	}
	if format == "*t" {
		return dateTable(t, date)
	}
	var room scratch
	out := room[:0]
	for {
		plain, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			return finish(t, put(t, out, format))
		}
		t.Spend(calendarFuel)
		part := datePart(date, rest[0], universal)
		if part == "" {
			panic(t.ArgError(0, "invalid conversion specifier"))
		}
		out, format = put(t, put(t, out, plain), part), rest[1:]
	}
}

func dateTable(t *vm.Thread, date time.Time) vm.Value {
	fields := [...]vm.Field{
		constant("sec", vm.Int(date.Second())),
		constant("min", vm.Int(date.Minute())),
		constant("hour", vm.Int(date.Hour())),
		constant("day", vm.Int(date.Day())),
		constant("month", vm.Int(int(date.Month()))),
		constant("year", vm.Int(date.Year())),
		constant("wday", vm.Int(int(date.Weekday())+1)),
		constant("yday", vm.Int(date.YearDay())),
		constant("isdst", vm.False),
	}
	t.Spend(len(fields) * calendarFuel)
	table := t.State().NewTable(0, len(fields))
	for _, field := range fields {
		table.Set(vm.String(field.Name), field.Value)
	}
	return table.Value()
}

// dateLayouts holds the conversions of strftime that package time has too.
var dateLayouts = [...]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'd': "02", 'H': "15", 'I': "03", 'j': "002",
	'm': "01", 'M': "04", 'p': "PM", 'S': "05", 'X': "15:04:05", 'z': "-0700", '%': "%",
}

// datePart returns one conversion of strftime in the C locale, or "" if Luau does not have it.
func datePart(date time.Time, conversion byte, universal bool) string {
	if int(conversion) < len(dateLayouts) && dateLayouts[conversion] != "" {
		return date.Format(dateLayouts[conversion])
	}
	week := func(daysIntoWeek time.Weekday) string {
		return fmt.Sprintf("%02d", (date.YearDay()+6-int(daysIntoWeek))/7)
	}
	switch conversion {
	case 'c':
		return date.Format("Mon Jan _2 15:04:05 ") + datePart(date, 'Y', universal)
	case 'U':
		return week(date.Weekday())
	case 'W':
		return week((date.Weekday() + 6) % 7)
	case 'w':
		return vm.FormatNumber(float64(date.Weekday()))
	case 'x':
		return date.Format("01/02/") + datePart(date, 'y', universal)
	case 'y':
		return fmt.Sprintf("%02d", (date.Year()%100+100)%100)
	case 'Y':
		return vm.FormatNumber(float64(date.Year()))
	case 'Z':
		if universal {
			return "GMT"
		}
		return "UTC"
	}
	return ""
}
