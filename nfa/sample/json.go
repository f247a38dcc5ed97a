package sample

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"nfa-lsp/source"
)

// jsonStart matches the start of an object, of an array of strings or objects, and of an array of arrays.
var jsonStart = regexp.MustCompile(`^\s*(\{\s*"|(\[\s*)+["'{]|\[\s*\[\s*(\d+\s*[,\]]|\]\s*,))`)

// keyLabels are the keys of an object that hold words, as [plainName] spells them.
var keyLabels = map[string]Label{
	"accepting": Positive, "accept": Positive, "accepted": Positive, "pos": Positive, "positive": Positive, "positives": Positive, "positivesamples": Positive,
	"rejecting": Negative, "reject": Negative, "rejected": Negative, "neg": Negative, "negative": Negative, "negatives": Negative, "negativesamples": Negative,
	"query": Query, "queries": Query,
}

var (
	errAutomaton = errors.New("an automaton in JSON, not a file of words" + automatonAdvice)
	errReported  = errors.New("the problem has been reported")
)

func (p *parser) isNamedJSONLines() bool { return p.isNamed(".jsonl", ".ndjson") }

// isJSON goes by the file's name, or else by its start. Under another name than JSON's,
// a file with several values is a list of words that happen to be JSON.
func (p *parser) isJSON() bool {
	if p.isNamed(".json") || p.isNamedJSONLines() {
		return true
	}
	if p.isNamedTable() || !jsonStart.MatchString(p.head()) {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(p.text))
	if decoder.Decode(new(json.RawMessage)) != nil {
		return true
	}
	return strings.TrimSpace(p.text[decoder.InputOffset():]) == ""
}

// A jsonReader walks through JSON. Its first error ends the reading.
type jsonReader struct {
	parser  *parser
	decoder *json.Decoder
	last    source.Span // of the token that was read last
}

func (p *parser) readJSON() {
	if !p.isText(source.Span{End: len(p.text)}) || strings.TrimSpace(p.text) == "" {
		return
	}
	r := &jsonReader{parser: p, decoder: json.NewDecoder(strings.NewReader(p.text))}
	r.decoder.UseNumber()
	err := r.readFile()
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, errReported):
	case errors.Is(err, errAutomaton):
		p.refuse(err.Error())
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		p.fail(r.last, "syntax", "the JSON ends before all its quotes and brackets are closed")
	case isSyntax:
		p.fail(r.last, "syntax", "this is not valid JSON: %v", err)
	case err != nil:
		p.fail(r.last, "format", "%v", err)
	}
	if p.Symbols == Chars {
		p.Symbols = ModeFor(alphabet(p.Entries))
	}
}

func (r *jsonReader) next() (json.Token, error) {
	text := r.parser.text
	start := len(text) - len(strings.TrimLeft(text[r.decoder.InputOffset():], ",: \t\r\n"))
	token, err := r.decoder.Token()
	r.last = source.Span{Start: start, End: max(start, int(r.decoder.InputOffset()))}
	return token, err
}

func (r *jsonReader) readFile() error {
	if err := r.readTop(); err != nil {
		return err
	}
	if _, err := r.next(); !errors.Is(err, io.EOF) {
		return errors.New("more text follows the JSON value. A file with a word on each line needs a name that ends in .jsonl")
	}
	return nil
}

func (r *jsonReader) readTop() error {
	p := r.parser
	first := strings.TrimSpace(p.text)[0]
	switch {
	case first == '{':
		return r.readObject()
	case p.isNamedJSONLines():
		return r.readUnlabelled(r.readWords)
	case first == '[':
		return r.readUnlabelled(r.readArray)
	}
	return r.readArray(Query) // This fails, and says what must stand here.
}

func (r *jsonReader) readUnlabelled(read func(Label) error) error {
	label, ok := r.parser.labelOfList("a list in JSON")
	if !ok {
		return errReported
	}
	return read(label)
}

// readObject reads the arrays whose keys name a label.
func (r *jsonReader) readObject() error {
	if _, err := r.next(); err != nil {
		return err
	}
	opening, hasWords := r.last, false
	var skipped []source.Span
	for r.decoder.More() {
		key, err := r.next()
		if err != nil {
			return err
		}
		name := plainName(fmt.Sprint(key))
		var value json.RawMessage
		switch label := cmp.Or(keyLabels[name], markOf(fmt.Sprint(key))); {
		case name == "transitions":
			return errAutomaton
		case label != "":
			hasWords, err = true, r.readArray(label)
		default:
			err = r.decoder.Decode(&value)
		}
		if err != nil {
			return err
		}
		if len(value) > 0 && value[0] == '[' && name != "alphabet" {
			skipped = append(skipped, r.last)
		}
	}
	if _, err := r.next(); err != nil {
		return err
	}
	if !hasWords {
		r.last = opening
		return errors.New(`this JSON holds no words. Put them in arrays with the keys "accepting" and "rejecting"`)
	}
	for _, key := range skipped {
		r.parser.report(key, source.Warning, "label", `the array %s is skipped. Put words under "accepting" and "rejecting"`, r.parser.at(key))
	}
	return nil
}

// markOf returns the label of a text that is +, - or ?, and else "".
func markOf(text string) Label {
	if label, size := cutMark(text); size == len(text) {
		return label
	}
	return ""
}

func (r *jsonReader) readArray(label Label) error {
	token, err := r.next()
	if err != nil {
		return err
	}
	if token != json.Delim('[') {
		return errors.New(`an array of words must stand here, such as ["ab", "b"]`)
	}
	if err := r.readWords(label); err != nil {
		return err
	}
	_, err = r.next()
	return err
}

// readWords reads up to the end of an array, or of the file. A word is a string, or an array of symbols.
func (r *jsonReader) readWords(label Label) error {
	p := r.parser
	for r.decoder.More() && !p.isFull {
		token, err := r.next()
		if err != nil {
			return err
		}
		mark := source.Span{Start: r.last.Start, End: r.last.Start}
		switch text, isString := token.(string); {
		case isString && strings.Contains(text, "\x00"):
			return errNUL
		case isString:
			p.addString(label, mark, r.last, text)
		case token == json.Delim('['):
			if err := r.readSymbols(); err != nil {
				return err
			}
			p.add(label, mark, source.Span{Start: mark.Start, End: r.last.End})
		default:
			return errors.New(`a word in JSON is a string, such as "ab", or an array of symbols, such as ["open", "close"]`)
		}
	}
	return nil
}

// readSymbols reads the rest of an array into the parser's symbols.
func (r *jsonReader) readSymbols() error {
	p := r.parser
	p.symbols = p.symbols[:0]
	for {
		token, err := r.next()
		if err != nil || token == json.Delim(']') {
			return err
		}
		symbol, _ := token.(string)
		if number, ok := token.(json.Number); ok {
			symbol = number.String()
		}
		switch {
		case symbol == "":
			return errors.New("a symbol in JSON is a number, or a string that is not empty")
		case strings.Contains(symbol, "\x00"):
			return errNUL
		}
		p.symbols = Words.split(p.symbols, symbol)
	}
}
