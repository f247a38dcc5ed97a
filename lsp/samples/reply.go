package samples

import (
	"errors"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"nfa-lsp/lsp/editor"
	"nfa-lsp/lsp/feature"
	"nfa-lsp/lsp/mapper"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

// ReplyMethod is the notification that carries a [Reply].
const ReplyMethod = "nfa/reply"

// maxReplyWords is the most words that a reply lists.
const maxReplyWords = 200

// A Reply answers a question about a result, for a client that shows it beside the automaton.
type Reply struct {
	URI uri.URI `json:"uri"`
	// Version is that of the result.
	Version  int32       `json:"version"`
	Question string      `json:"question"`
	Message  string      `json:"message"`
	Words    []ReplyWord `json:"words"`
	Proposal *Proposal   `json:"proposal,omitempty"`
}

// A ReplyWord is a word of the sample that a reply is about.
type ReplyWord struct {
	Text  string         `json:"text"`
	Range protocol.Range `json:"range"`
	Note  string         `json:"note,omitempty"`
}

// A Proposal is a word whose label would tell two fitting automata apart.
type Proposal struct {
	Text string   `json:"text"`
	Word nfa.Word `json:"word"`
}

func (f samples) replyWord(s subject, entry sample.Entry, note string) ReplyWord {
	text := string(entry.Label) + " " + s.document.Symbols.Abridge(entry.Word)
	return ReplyWord{Text: text, Range: f.Editor.Map.Range(s.document.Locate(entry.Span())), Note: editor.Prose(note)}
}

// reply sends an answer. A client that cannot show a [Reply] gets a plain message, followed by the
// hint, which says where to find the words.
func (f samples) reply(s subject, reply Reply, hint string) {
	if !f.Editor.Can.Replies {
		f.Editor.Show(protocol.MessageTypeInfo, filepath.Base(s.Task.Path)+": "+reply.Message+hint)
		return
	}
	reply.URI, reply.Version, reply.Message = mapper.URI(s.Task.Path), s.result.Version, editor.Prose(reply.Message)
	reply.Words = append([]ReplyWord{}, reply.Words[:min(len(reply.Words), maxReplyWords)]...)
	f.Editor.Notify(ReplyMethod, editor.JSON(reply))
}

// label gives a word a label in the editor's text: on its line, or on a new one.
func (f samples) label(r *feature.Request) (any, error) {
	var word *nfa.Word
	var positive *bool
	if err := r.Scan(&word, &positive); err != nil {
		return nil, err
	}
	if word == nil || positive == nil {
		return nil, errors.New("this command takes a word, and whether it is positive")
	}
	label := sample.Negative
	if *positive {
		label = sample.Positive
	}
	edits, editable := labelEdits(r.Sample(r.File), *word, label)
	if !editable {
		return nil, errors.New("words cannot be added to this kind of file. Convert it to a .samples file first")
	}
	return nil, f.Editor.Apply(r.Context, "Label a word", mapper.Changes{r.File: edits})
}

func labelEdits(document *sample.Document, word nfa.Word, label sample.Label) (edits []source.Edit, editable bool) {
	if entry, found := document.FindWord(word); found {
		return []source.Edit{document.Relabel(entry, label)}, document.IsEditable()
	}
	return document.Add(word, label)
}
