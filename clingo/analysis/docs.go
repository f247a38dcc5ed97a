package analysis

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"nfa-lsp/clingo/program"
	"nfa-lsp/clingo/syntax"
	"nfa-lsp/source"
)

// A doc is a comment that starts by naming a predicate, as "edge(X,Y)" or "edge/2".
type doc struct {
	name       source.Location
	parameters []string
	text       string
}

var docStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%(?:\*!?|%*!?)\s*#?(_*[a-z][\w']*)(?:\(((?:\s*[A-Z_][\w']*\s*,?)*)\)|/(\d+))`)
})

func (a *Analysis) findDocs() map[program.Signature][]doc {
	docs := map[program.Signature][]doc{}
	for _, file := range a.filesAndRelatives() {
		for _, span := range file.Comments {
			comment := file.At(span).Text()
			match := docStart().FindStringSubmatchIndex(comment)
			if match == nil {
				continue
			}
			d := doc{name: file.At(source.Span{Start: span.Start + match[2], End: span.Start + match[3]})}
			rest := comment[match[1]:]
			if strings.HasPrefix(comment, "%*") {
				rest = strings.TrimSuffix(rest, "*%")
			}
			if code := strings.TrimSpace(rest); !strings.HasPrefix(comment, "%*!") && (code == "" || code[0] == '.' || code[0] == ',' || strings.Contains(code, ":-")) {
				continue // a rule that was commented out
			}
			d.text = dedent(strings.TrimLeft(rest, " \t.:-"))
			signature := program.Signature{Name: d.name.Text()}
			if match[4] >= 0 {
				d.parameters = strings.Fields(strings.ReplaceAll(comment[match[4]:match[5]], ",", " "))
				signature.Arity = len(d.parameters)
			} else {
				signature.Arity, _ = strconv.Atoi(comment[match[6]:match[7]])
			}
			docs[signature] = append(docs[signature], d)
		}
	}
	return docs
}

// dedent trims a text and each of its lines.
func dedent(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n")
}

// Doc returns what the contract or the comments say of a predicate: a comment
// that names it, or else the one at its first definition.
func (a *Analysis) Doc(p *Predicate) string {
	if p.Input != nil {
		return p.Input.Meaning
	}
	text := ""
	if docs := a.docs()[p.Signature]; len(docs) > 0 {
		text = docs[0].text
	} else if p.Definition.Kind() != syntax.None {
		text = CommentOn(StatementOf(p.Definition))
	}
	if p.Output != nil {
		return strings.TrimSpace(p.Output.Meaning + "\n\n" + text)
	}
	return text
}

// StatementOf returns the statement that holds a node.
func StatementOf(n syntax.Node) syntax.Node { return n.File().PathTo(n.Span().Start)[0] }

// CommentOn returns the text of the comments on the lines right above a
// statement, or else of the one after it on its line.
func CommentOn(statement syntax.Node) string {
	file, span := statement.File(), statement.Span()
	after := func(offset int) int {
		return sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Start >= offset })
	}
	var texts []string
	for i, below := after(span.Start)-1, span.Start; i >= 0; i-- {
		comment := file.Comments[i]
		before := file.Text[file.Line(file.LineAt(comment.Start)).Start:comment.Start]
		if file.LineAt(below)-file.LineAt(comment.End) > 1 || strings.TrimSpace(before+file.Text[comment.End:below]) != "" {
			break
		}
		texts, below = append(texts, commentText(file.At(comment).Text())), comment.Start
	}
	if i := after(span.End); len(texts) == 0 && i < len(file.Comments) && strings.Trim(file.Text[span.End:file.Comments[i].Start], " \t") == "" {
		return commentText(file.At(file.Comments[i]).Text())
	}
	slices.Reverse(texts)
	return strings.TrimSpace(strings.Join(texts, "\n"))
}

func commentText(comment string) string {
	if block, ok := strings.CutPrefix(comment, "%*"); ok {
		return dedent(strings.TrimPrefix(strings.TrimSuffix(block, "*%"), "!"))
	}
	if strings.HasPrefix(comment, "%@") || strings.HasPrefix(comment, "#!") { // meant for tools
		return ""
	}
	switch text := strings.TrimSpace(strings.Trim(comment, "%")); text {
	case "Generate", "Define", "Test", "Optimize", "Display": // the usual headings of an encoding
		return ""
	default:
		return text
	}
}

// Parameters names the arguments of a predicate: after the contract, its
// documentation, or the variables that the program puts there.
func (a *Analysis) Parameters(p *Predicate) []string {
	if fixed := cmp.Or(p.Input, p.Output); fixed != nil {
		return fixed.Parameters
	}
	if docs := a.docs()[p.Signature]; len(docs) > 0 && len(docs[0].parameters) == p.Arity {
		return docs[0].parameters
	}
	const maxParameters = 100 // "#show p/1000000000." has no atom to bound it
	names := make([]string, min(p.Arity, maxParameters))
	for _, atom := range append([]syntax.Node{p.Definition}, p.examples...) {
		for i := range names {
			if argument := atom.Child(0).Child(i); names[i] == "" && argument.Kind() == syntax.Variable && !slices.Contains(names, argument.Text()) {
				names[i] = argument.Text()
			}
		}
	}
	for i := range names {
		names[i] = cmp.Or(names[i], "X"+strconv.Itoa(i+1))
	}
	return names
}

// Pattern returns a predicate with its parameters, as in edge(X,Y).
func (a *Analysis) Pattern(p *Predicate) string {
	if p.Arity == 0 {
		return p.Name
	}
	return p.Name + "(" + strings.Join(a.Parameters(p), ",") + ")"
}
