package editor

import (
	"crypto/rand"
	"sync"

	"go.lsp.dev/protocol"
)

// A Progress shows that work is under way. None of its methods waits for the editor.
type Progress struct {
	editor *Editor
	token  protocol.String
	cancel func()

	mu           sync.Mutex
	begun, ended bool
	report       progressValue
}

type progressValue struct {
	Kind        string `json:"kind"`
	Title       string `json:"title,omitempty"`
	Message     string `json:"message,omitempty"`
	Percentage  *int   `json:"percentage,omitempty"`
	Cancellable bool   `json:"cancellable,omitempty"`
}

// Begin shows new work, with a button that calls cancel. Without a title it shows nothing.
func (e *Editor) Begin(title string, cancel func()) *Progress {
	p := &Progress{editor: e, token: protocol.String(rand.Text()), cancel: cancel}
	if !e.Can.progress || title == "" {
		return p
	}
	e.progress.Store(p.token, p)
	e.Go(func() {
		if e.Call(e.session, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: p.token}, nil) != nil {
			return
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.begun = true
		p.report.Title = title // Only the first message has it.
		p.send("begin")
		p.report.Title = ""
		if p.ended {
			p.send("end")
		}
	})
	return p
}

// Report says where the work stands.
func (p *Progress) Report(message string) { p.update(progressValue{Message: message}) }

// Count is Report for work of a known size.
func (p *Progress) Count(message string, done, total int) {
	p.update(progressValue{Message: message, Percentage: new(100 * done / max(total, 1))})
}

func (p *Progress) update(report progressValue) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.report = report
		p.send("report")
	}
}

// End takes the progress away. Some editors go on showing the outcome.
func (p *Progress) End(outcome string) {
	p.editor.progress.Delete(p.token)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended, p.report = true, progressValue{Message: outcome}
	p.send("end")
}

func (p *Progress) send(kind string) {
	if p.begun {
		report := p.report
		report.Kind, report.Cancellable = kind, kind != "end"
		report.Title, report.Message = Prose(report.Title), Prose(report.Message)
		p.editor.Notify(protocol.MethodProgress, &protocol.ProgressParams{Token: p.token, Value: JSON(report)})
	}
}

// Cancel calls the cancel function of the progress whose button the user has pressed.
func (e *Editor) Cancel(token protocol.ProgressToken) {
	if p, ok := e.progress.Load(token); ok {
		p.(*Progress).cancel()
	}
}
