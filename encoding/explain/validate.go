package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"nfa-lsp/clingo"
	"nfa-lsp/encoding/search"
	"nfa-lsp/nfa"
	"nfa-lsp/nfa/sample"
)

// maxFolds is into how many parts the words are divided, if there are that many.
const maxFolds = 5

// A Validation counts the verdicts on words that were held out, each by an automaton that was learned without it.
type Validation struct {
	Folds     int          `json:"folds"`
	Accuracy  sample.Share `json:"accuracy"`
	Precision sample.Share `json:"precision"`
	Recall    sample.Share `json:"recall"`
	sample.Score
	// Stopped is the number of runs that a limit ended, with the best automaton so far.
	Stopped int `json:"stopped"`
}

// String returns the estimate in a few sentences.
func (v Validation) String() string {
	if v.Stopped == 0 {
		return v.estimate()
	}
	return fmt.Sprintf("%s The search was cut short in %d of the %d runs, so the figure may be too low.", v.estimate(), v.Stopped, v.Folds)
}

func (v Validation) estimate() string {
	percent := 100 * float64(v.Accuracy.Part) / float64(v.Accuracy.Whole)
	method := fmt.Sprintf("in %d-fold cross-validation, %d of %d positive words were accepted", v.Folds, v.Recall.Part, v.Recall.Whole)
	negatives := v.TrueNegatives + v.FalsePositives
	if negatives == 0 {
		return fmt.Sprintf("It accepts about %.0f%% of unseen positive words: %s. Without negative words, this does not tell whether it accepts too much.", percent, method)
	}
	return fmt.Sprintf("It is right on about %.0f%% of unseen words: %s and %d of %d negative words were rejected.", percent, method, v.TrueNegatives, negatives)
}

// Validate estimates the accuracy on unseen words by cross-validation. It learns once for each
// fold, with the result's goal and an even share of the time limit, and tells started of each.
func (s Subject) Validate(ctx context.Context, document *sample.Document, started func(fold, folds int)) (Validation, error) {
	if err := s.checkFits(); err != nil {
		return Validation{}, err
	}
	foldOf := assignFolds(document)
	v := Validation{Folds: min(len(foldOf), maxFolds)}
	if v.Folds < 2 {
		return v, errors.New("holding words out takes at least two different words")
	}
	options := s.Options
	options.TimeLimit = cmp.Or(options.TimeLimit, clingo.DefaultTimeLimit) / time.Duration(v.Folds)
	for fold := range v.Folds {
		started(fold+1, v.Folds)
		result := search.Learn(ctx, s.taskWithout(document, foldOf, fold), options)
		if ctx.Err() != nil {
			return v, context.Cause(ctx)
		}
		if !result.Fits() {
			return v, fmt.Errorf("no automaton was found with fold %d of %d held out: %s", fold+1, v.Folds, result.Message)
		}
		if result.Err != nil {
			v.Stopped++
		}
		matcher := result.Automaton.Matcher()
		for example, itsFold := range foldOf {
			if itsFold == fold {
				v.Add(sample.LabelOf(example.Positive), matcher.Accepts(example.Word))
			}
		}
	}
	v.Accuracy, v.Precision, v.Recall = v.Score.Accuracy(), v.Score.Precision(), v.Score.Recall()
	return v, nil
}

// assignFolds deals the distinct examples out to the folds, those of each label evenly. The order of the lines plays no part.
// Words count as they are written, since another member of a class makes a word an unseen one.
func assignFolds(document *sample.Document) map[nfa.Example]int {
	var examples []nfa.Example
	for _, entry := range document.Entries {
		if entry.Label != sample.Query {
			examples = append(examples, entry.Written())
		}
	}
	distinct, random := nfa.NewSample(examples), rand.New(rand.NewPCG(0, 0))
	foldOf := map[nfa.Example]int{}
	for _, positive := range []bool{true, false} {
		words := distinct.Words(positive)
		for _, i := range random.Perm(len(words)) {
			foldOf[nfa.Example{Word: words[i], Positive: positive}] = len(foldOf) % maxFolds
		}
	}
	return foldOf
}

// taskWithout returns the task less all occurrences of one fold's words.
func (s Subject) taskWithout(document *sample.Document, foldOf map[nfa.Example]int, fold int) search.Task {
	counts := map[nfa.Example]int{}
	for _, entry := range document.Entries {
		if entry.Label != sample.Query && foldOf[entry.Written()] != fold {
			counts[document.Example(entry)]++
		}
	}
	task := s.Task
	task.Sample.Examples = slices.DeleteFunc(slices.Clone(task.Sample.Examples), func(e nfa.Example) bool { return counts[e] == 0 })
	task.Goal, task.Repeats = s.Result.Goal, counts
	return task
}
