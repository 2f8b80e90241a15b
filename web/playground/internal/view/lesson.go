package view

import (
	"reflect"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"github.com/sandstore/sandstore/sim/course"
	"github.com/sandstore/sandstore/web/playground/internal/class"
)

// Lesson is what the page's scripts know of one. The solution comes on request.
type Lesson struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`  // HTML
	Hints   []string `json:"hints"` // HTML
	Starter string   `json:"starter"`
}

// Learner is what the server keeps for the member of a class whose page this is.
type Learner struct {
	Name     string                    `json:"name"`
	Drafts   map[string]string         `json:"drafts"`
	Progress map[string]class.Progress `json:"progress"`
}

// Lessons renders a course.
func Lessons(c course.Course) []Lesson {
	all := make([]Lesson, len(c))
	for i, l := range c {
		all[i] = Lesson{ID: l.ID, Title: l.Title, Text: fromMarkdown(l.Text), Hints: []string{}, Starter: l.Starter}
		for _, hint := range l.Hints {
			all[i].Hints = append(all[i].Hints, fromMarkdown(hint))
		}
	}
	return all
}

// Verdict returns the HTML that tells a learner what a check found.
func Verdict(r *course.Result) string { return render(verdict(r)) }

// markdown has no parsers for HTML, which so stays text. Its renderer drops links
// that would run a script.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Strikethrough, extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted) })
}

func fromMarkdown(text string) string {
	var html strings.Builder
	_ = markdown.Convert([]byte(text), &html) // only the writer could fail
	return html.String()
}
