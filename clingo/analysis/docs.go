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

// docStart matches the start of a doc. Its groups are the name, and then the parameters or the arity.
var docStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%(?:\*!?|%*!?)\s*#?(_*[a-z][\w']*)(?:\(((?:\s*[A-Z_][\w']*\s*,?)*)\)|/(\d+))`)
})

func (a *Analysis) findDocs() map[program.Signature][]doc {
	docs := map[program.Signature][]doc{}
	for _, file := range a.filesAndRelatives() {
		for _, span := range file.Comments {
			if signature, d, ok := parseDoc(file.At(span)); ok {
				docs[signature] = append(docs[signature], d)
			}
		}
	}
	return docs
}

// parseDoc reports whether a comment is a doc, and of which predicate.
func parseDoc(at source.Location) (program.Signature, doc, bool) {
	comment := at.Text()
	match := docStart().FindStringSubmatch(comment)
	if match == nil {
		return program.Signature{}, doc{}, false
	}
	name, parameters, arity := match[1], match[2], match[3]
	rest := comment[len(match[0]):]
	if strings.HasPrefix(comment, "%*") {
		rest = strings.TrimSuffix(rest, "*%")
	}
	if !strings.HasPrefix(comment, "%*!") && continuesRule(rest) {
		return program.Signature{}, doc{}, false
	}
	start := at.Start + strings.Index(comment, name)
	d := doc{
		name:       at.File.At(source.Span{Start: start, End: start + len(name)}),
		parameters: strings.Fields(strings.ReplaceAll(parameters, ",", " ")),
		text:       dedent(strings.TrimLeft(rest, " \t.:-")),
	}
	signature := program.Signature{Name: name, Arity: len(d.parameters)}
	if arity != "" {
		signature.Arity, _ = strconv.Atoi(arity) // Too large a number gives the largest.
	}
	return signature, d, true
}

// continuesRule reports whether the text after an atom shows that it is part of a rule that was commented out.
func continuesRule(rest string) bool {
	code := strings.TrimSpace(rest)
	return code == "" || code[0] == '.' || code[0] == ',' || strings.Contains(code, ":-")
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
	if above := commentsAbove(file, span.Start); len(above) > 0 {
		return strings.TrimSpace(strings.Join(above, "\n"))
	}
	next := firstCommentFrom(file, span.End)
	if next == len(file.Comments) {
		return ""
	}
	comment := file.At(file.Comments[next])
	if gap := file.Text[span.End:comment.Start]; strings.Trim(gap, " \t") != "" {
		return ""
	}
	return commentText(comment.Text())
}

// commentsAbove returns the texts of the comments that have the lines right above an offset to themselves.
func commentsAbove(file *syntax.File, offset int) (texts []string) {
	for _, comment := range slices.Backward(file.Comments[:firstCommentFrom(file, offset)]) {
		before := file.Text[file.Line(file.LineAt(comment.Start)).Start:comment.Start]
		isAdjacent := file.LineAt(offset)-file.LineAt(comment.End) <= 1
		if !isAdjacent || strings.TrimSpace(before+file.Text[comment.End:offset]) != "" {
			break
		}
		texts = append(texts, commentText(file.At(comment).Text()))
		offset = comment.Start
	}
	slices.Reverse(texts)
	return texts
}

// firstCommentFrom returns the index of the first comment that starts at or after an offset.
func firstCommentFrom(file *syntax.File, offset int) int {
	return sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Start >= offset })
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
			argument := atom.Child(0).Child(i)
			if names[i] == "" && argument.Kind() == syntax.Variable && !slices.Contains(names, argument.Text()) {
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
