package class

import (
	"crypto/rand"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// MaxName is the most characters in a nickname.
	MaxName = 24
	// codeLetters leaves out those that look alike from the back of a room.
	codeLetters = "ACDEFGHJKMNPQRTUVWXY34679"
	codeLength  = 8
)

func newCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeLetters)))) // this Reader never fails
		code[i] = codeLetters[n.Int64()]
	}
	return string(code[:codeLength/2]) + "-" + string(code[codeLength/2:])
}

// plainCode drops case, spaces and dashes.
func plainCode(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
}

// cleanName refuses characters that cannot be seen or that reorder text, but for
// the joiners that emoji and some scripts need.
func cleanName(typed string) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(typed), " "))
	hidden := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
	if sortName(name) == "" || utf8.RuneCountInString(name) > MaxName || !utf8.ValidString(name) || strings.ContainsFunc(name, hidden) {
		return "", fmt.Errorf("a nickname has 1 to %d visible characters", MaxName)
	}
	return name, nil
}

// sortName is equal for nicknames that would be mistaken for each other.
func sortName(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Join_Control, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name)))
}

func sortByName(learners []Learner) {
	keys := make(map[int64]string, len(learners))
	for _, l := range learners {
		keys[l.ID] = sortName(l.Name)
	}
	slices.SortFunc(learners, func(a, b Learner) int { return strings.Compare(keys[a.ID], keys[b.ID]) })
}
