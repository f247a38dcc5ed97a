package editor

import "context"

// InputMethod is the request that asks the user for a line of text.
const InputMethod = "nfa/input"

// An Input is the params of [InputMethod].
type Input struct {
	Prompt string `json:"prompt"`
	Value  string `json:"value"`
}

// AskForText returns what the user types, or "" if the user types nothing. A client that cannot ask takes the proposal.
func (e *Editor) AskForText(ctx context.Context, prompt, proposal string) (string, error) {
	if !e.Can.Input {
		return proposal, nil
	}
	var text string
	err := e.Call(ctx, InputMethod, JSON(Input{prompt, proposal}), &text)
	return text, err
}
