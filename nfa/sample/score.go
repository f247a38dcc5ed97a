package sample

import "fmt"

// A Score counts how often an automaton agrees with the labels.
type Score struct {
	TruePositives  int `json:"truePositives"`
	FalsePositives int `json:"falsePositives"`
	TrueNegatives  int `json:"trueNegatives"`
	FalseNegatives int `json:"falseNegatives"`
}

// Add counts one classified word. A query is not counted.
func (s *Score) Add(label Label, accepted bool) {
	switch {
	case label == Positive && accepted:
		s.TruePositives++
	case label == Positive:
		s.FalseNegatives++
	case label == Negative && accepted:
		s.FalsePositives++
	case label == Negative:
		s.TrueNegatives++
	}
}

// Accuracy is the share of words that are classified correctly.
func (s Score) Accuracy() Share {
	right := s.TruePositives + s.TrueNegatives
	return Share{right, right + s.FalsePositives + s.FalseNegatives}
}

// Precision is the share of positive words among the accepted ones.
func (s Score) Precision() Share { return Share{s.TruePositives, s.TruePositives + s.FalsePositives} }

// Recall is the share of accepted words among the positive ones.
func (s Score) Recall() Share { return Share{s.TruePositives, s.TruePositives + s.FalseNegatives} }

// A Share is a fraction, which is undefined for a whole of 0.
type Share struct{ Part, Whole int }

// String returns "0.7500 (3 of 4)".
func (s Share) String() string {
	if s.Whole == 0 {
		return "undefined (0 of 0)"
	}
	return fmt.Sprintf("%.4f (%d of %d)", float64(s.Part)/float64(s.Whole), s.Part, s.Whole)
}

// MarshalJSON writes a number, or null.
func (s Share) MarshalJSON() ([]byte, error) {
	if s.Whole == 0 {
		return []byte("null"), nil
	}
	return fmt.Append(nil, float64(s.Part)/float64(s.Whole)), nil
}
