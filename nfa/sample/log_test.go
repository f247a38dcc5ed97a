package sample_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"time"

	"nfa-lsp/nfa"
	"nfa-lsp/nfa/nfatest"
	"nfa-lsp/nfa/sample"
	"nfa-lsp/source"
)

var logReadings = []reading{
	{"trace,event,label\n7,go,1\n8,stop,0\n7,stop,yes", "+go|stop -stop", "", ""},
	{"Case ID;Activity\n1;pay bill\n2;pay bill\n1;\"a;b\"", "+pay bill|a;b +pay bill", "", ""},
	{",concept:name,Activity,case:concept:name\n0,a,x,c\n1,b,y,c", "+a|b", "", ""},
	{"sep=;\nMy log;\n;\nsession;EVENT\n# a note\ns;a\n;\nsession;EVENT\ns;b;", "+a|b", "", ""},
	{"id:n, symb:s, type\n1, a, 0\n1, b, 0\n2, a, 1", "-a|b +a", "", ""},
	{"case\tevent\n#1\te\u0301\n#1\té", "+é|é", "", ""},
	{"case,event\n1,a\n2,a\n3,a\n4,a", "+a +a +a +a", "", ""},
	{"case,event\n1,a\u00a0b\n1,a b", "+a b|a b", "", ""},
	{"case,event,label\n1,a,1\n1,b,n/a", "+a|b", "3:label", `"n/a" is not a label`},
	{"case,event,label\n1,a,n/a\n1,b,1", "+a|b", "2:label", `"n/a" is not a label`},
	{"case,step\n0,a\n1,b", "", "1:needs-event", ""},
	{"case,event\n", "", "1:empty", ""},
	{"case,event\n,a\n1,\n1,a,b\n1,\"a\"b\n1,c", "+c", "2:columns 3:columns 4:columns 5:syntax", "no case in the column"},
	{"case,event\n1.23E+11,a\n1.23E+11,b", "+a|b", "2:ambiguous", "merges cases"},

	{"case,event,label\n1,a,\n2,b,1\n1,b,0\n3,c", "+b -a|b ?c", "5:unlabelled?", ""},
	{"case,event,label\n1,a,1\n1,b,0", "+a|b", "3:label", "another label"},
	{"case,event,label\n1,a,odd", "+a", "2:label", `"odd" is not a label`},
	{"case,event,label\n1,a,0\n2,b,-1", "-a -b", "3:label", "reject or unknown"},
	{"case,event,label\n1,a,1\n2,a,0", "+a -a", "2:conflict 3:conflict", ""},
	{"case,event,valid\n1,a,true\n2,b,false", "+a -b", "", ""},
	{"case,event,result\n1,a,true\n1,b,false", "+a|b", "", "changes within this case"},
	{"case,event,class\n1,a,normal\n2,b,odd", "+a +b", "", `"normal" is not a label`},

	{"case,event,time\n1,b,10\n1,a,9\n1,c,10\n2,d,", "+a|b|c +d", "", "in 1 case the events are taken in the order of their times"},
	{"case,event,Dauer,Zeit\n1,b,00:01:00,01.01.2024 10:00\n1,a,00:02:00,01.01.2024 09:00", "+a|b", "", `their times in the column "Zeit"`},
	{"case,event,cost,version,due\n1,b,2024,1.2.11,2024-01-02\n1,a,2023,1.2.10,2024-01-01\n1,c,2022,1.2.09,", "+b|a|c", "", ""},
	{"case,event,ts\n1,b,1700000000000000002\n1,a,1700000000000000001", "+a|b", "", ""},
	{"case;event;time\n1;b;1,5\n1;a;1,25\n1;c;2", "+a|b|c", "", ""},
	{"case,event,timestamp\n1,b,2024-01-01T09:30:00Z\n1,a,2024-01-01 10:00:00.5+01:00\n1,c,2024-01-02", "+a|b|c", "", ""},
	{"case,event,timestamp\n1,b,1/2/2024 1:05 PM\n1,a,1/2/2024 11:05 AM", "+a|b", "", ""},
	{"case,event,timestamp\n1,b,01/02/2024\n1,a,02/01/2024\n2,c,31/01/2024", "+a|b +c", "", ""},
	{"case,event,timestamp\n1,b,01/02/2024\n1,a,02/01/2024\n2,c,01/31/2024", "+b|a +c", "", ""},
	{"case,event,timestamp\n1,b,01.02.2024 10:00\n1,a,02.01.2024 10:00", "+a|b", "", ""},
	{"case,event,Date,Time\n1,b,2024-01-02,08:00\n1,a,2024-01-01,9:00", "+a|b", "", ""},
	{"case,event,timestamp\n1,b,01/02/2024\n1,a,02/01/2024", "+b|a", "2:time", "the day or the month"},
	{"case;event;time\n1;a;999\n1;b;1,000", "+a|b", "2:time", "a comma in a number"},
	{"case,event,time\n1,a,noon\n1,b,later", "+a|b", "2:time", `"noon" is not a time`},
	{"case,event,time\n1,a,2024-01-01\n1,b,45292", "+a|b", "3:time", "not in the same form"},
	{"case,event,time\n1,a,1.7E+12", "+a", "2:time", ""},
	{"case,event,time\n1,a,1\n1,b,", "+a|b", "3:time", "has no time"},
	{"case,event,time\n1,c,2\n1,b,1\n1,a,1", "+b|a|c", "2:time?", "newest event first"},

	{"trace,step,label\nt1,go,1\nt1,stop,1\nt2,go,0", "", "1:log-or-words", "`--case trace --event step`"},
	{"word,event,label\nt1,go,1\nt1,stop,1", "", "1:log-or-words", `remove the column "event"`},
	{"session,input,label\n1,go,1\n1,stop,1", "", "1:log-or-words", "`--case session --event input`"},
	{"trace,event,label\nab,x,1\nb,y,0", "", "1:log-or-words", ""},
	{"session,action,input,label\n1,x,ab,1\n2,y,b,0", "", "1:log-or-words", ""},
	{"order,step\n1,a\n2,a\n2,b\n3,a", "", "1:columns", "`--case` and `--event`"},
	{"id,order,activity\n1,7,go\n2,7,stop", "", "1:log-or-words", ""},
	{"order,activity,label\nx,go,1\nx,stop,1", "", "1:needs-case", `there are "order", "activity", "label"`},
	{"Case ID,step,label\nx,go,1\nx,stop,1", "", "1:needs-event", "--event"},
	{"x,go,1\nx,stop,1", "", "1:columns", "`--case` and `--event`"},
	{"trace,label\nab,1\nb,0", "+a|b -b", "", ""},
	{"id,trace,label,note\n1,ab,1,\n2,ab,1,again", "+a|b +a|b", "3:duplicate?", ""},
	{"case,trace,label\n1,ab,1\n2,b,0", "+a|b -b", "", ""},
	{",event,label\na,,1\na,,1\nb,,0", "+a +a -b", "3:duplicate?", ""},
	{"event,label\nab,1\nb,0", "+a|b -b", "", ""},
	{"session,word,label\n1,ab,1\n1,b,0", "+a|b -b", "", ""},
	{"event,1\ncase,0", "+e|v|e|n|t -c|a|s|e", "", ""},
}

func TestLogs(t *testing.T) {
	check(t, "a.csv", sample.Options{}, logReadings)
	check(t, "<stdin>", sample.Options{}, logReadings)
	check(t, "a.csv", sample.Options{Case: "ORDER no", Event: "time"}, []reading{
		{"Order No.,time,word\n1,b,x\n1,a,y", "+b|a", "", ""},
		{"case,time\n1,a", "", "1:needs-case", `--case names "ORDER no", but`},
	})
	check(t, "a.csv", sample.Options{Case: "trace"}, []reading{{"trace,event\nab,x\nb,y", "+x +y", "", ""}})
	check(t, "a.csv", sample.Options{Event: "case"}, []reading{{"case,step\n1,a", "", "1:needs-event", ""}})
	// Words to classify are positive too, so that a check can fail on them.
	check(t, "a.csv", sample.Options{Unlabelled: true}, []reading{{"case,event\n1,a", "+a", "", ""}, {"case,step\n1,a", "", "1:needs-event", ""}})
}

func TestAQuestionForAColumnComesWithItsChoices(t *testing.T) {
	d := parse("a.csv", "Order,Activity\n1,a")
	if d.Problems[0].Code != sample.NeedsCase || !slices.Equal(d.Columns, []string{"Order", "Activity"}) {
		t.Errorf("%v, %q", d.Problems, d.Columns)
	}
}

func TestNoFixEditsOneRowOfACase(t *testing.T) {
	d := parse("a.csv", "case,event,label\n1,a,1\n1,b,1\n2,a,0\n2,b,0")
	if len(d.Problems) != 2 || d.Problems[0].Fixes != nil || d.IsEditable() {
		t.Errorf("%+v", d.Problems)
	}
}

func xesEvent(name, time string) string {
	if time != "" {
		time = `<date key="time:timestamp" value="` + time + `"/>`
	}
	return `<event><string key="concept:name" value="` + html.EscapeString(name) + `"/>` + time + "</event>"
}

func xesLog(traces ...string) string {
	const head = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- made by hand --><log xmlns="http://www.xes-standard.org/">` +
		`<global scope="event"><string key="concept:name" value="none"/></global>`
	return head + "\n<trace>" + strings.Join(traces, "</trace>\n<trace>") + "</trace>\n</log>"
}

var xesReadings = []reading{
	{xesLog(xesEvent("a & b", "")+xesEvent("é", ""), ""), "+a & b|é +", "", ""},
	{xesLog(xesEvent("b", "2024-01-01T09:30:00.000Z") + xesEvent("a", "2024-01-01T10:00:00.000+01:00")), "+a|b", "", ""},
	{xesLog(xesEvent("b", "2024-01-01T09:30:00Z") + xesEvent("a", "")), "+b|a", "", ""},
	{xesLog(xesEvent("a", "")+`<boolean key="pdc:isPos" value="false"/>`, `<int key="label" value="1"/>`), "-a +", "", ""},
	{xesLog(`<event><string key="concept:name" value="a"><string key="concept:name" value="inner"/></string></event>`), "+a", "", ""},
	{xesLog(`<string key="label" value="odd"/>`), "", "2:label", ""},
	{xesLog(`<event><string key="task" value="a"/></event><event/>`), "", "2:needs-event", `there are "task"`},
	{xesLog(xesEvent("a", "soon")), "+a", "2:time?", "keep the order"},
	{strings.TrimSuffix(xesLog(xesEvent("a", "")), "</log>"), "", "3:syntax", "unexpected EOF"},
	{xesLog("<event>"), "", "2:syntax", "closed by"},
	{xesLog(xesEvent("caf\xe9", "")), "", "2:charset", ""},
	{xesLog(strings.Repeat("<list>", 200)), "", "2:limit", "nested"},
	{"<log>\n<event/></log>", "", "2:format", "no case"},
}

func TestXES(t *testing.T) {
	check(t, "a.xes", sample.Options{}, xesReadings)
	check(t, "<stdin>", sample.Options{}, xesReadings)
	check(t, "a.xes", sample.Options{Event: "task"}, []reading{{xesLog(`<event><string key="task" value="a"/></event>`), "+a", "", ""}})
	oneLine := strings.ReplaceAll(xesLog(xesEvent("a", "")+strings.Repeat(" ", sample.MaxLineSize)), "\n", "")
	check(t, "a.xes", sample.Options{}, []reading{{oneLine, "+a", "", ""}})
}

// However the rows of a log are shuffled, and in whichever format, its cases are the same.
func TestShuffledLogsGiveTheirCases(t *testing.T) {
	symbols := []string{"open", "read file", `a,"b"`, "<&>", "1", "ε"}
	layouts := []string{time.RFC3339Nano, "2006-01-02 15:04:05-07:00", "2.1.2006 15:04", "Jan 2, 2006 3:04:05 PM"}
	for seed := range 100 {
		r := nfatest.Rand(seed)
		want := map[string]nfa.Word{}
		var rows [][]string
		var traces []string
		for c := range 1 + r.IntN(6) {
			name, at := fmt.Sprint("case ", c), time.Date(2023, 12, 30, 0, 0, 0, 0, time.UTC)
			events := []string{`<string key="concept:name" value="` + name + `"/>`}
			for range 1 + r.IntN(5) {
				symbol := symbols[r.IntN(len(symbols))]
				at = at.Add(time.Duration(1+r.IntN(3000)) * time.Minute)
				want[name] = want[name].Append(symbol)
				rows = append(rows, []string{at.Format(layouts[seed%len(layouts)]), symbol, name})
				events = append(events, xesEvent(symbol, at.Format(time.RFC3339)))
			}
			r.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			traces = append(traces, strings.Join(events, ""))
		}
		r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		var table strings.Builder
		writer := csv.NewWriter(&table)
		writer.Comma, writer.UseCRLF = rune(",;\t"[r.IntN(3)]), r.IntN(2) == 0
		if err := writer.WriteAll(append([][]string{{"Timestamp", "Activity", "Case ID"}}, rows...)); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{table.String(), xesLog(traces...)} {
			d := parse("<stdin>", text)
			if len(d.Entries) != len(want) || source.HasErrors(d.Problems) {
				t.Fatalf("%s\n%v", text, d.Problems)
			}
			for i, entry := range d.Entries {
				if entry.Word != want[d.Names[i]] {
					t.Fatalf("%s: got %q in\n%s", d.Names[i], entry.Word.Symbols(), text)
				}
			}
		}
	}
}

func FuzzLog(f *testing.F) { fuzz(f, "a.csv", logReadings) }
func FuzzXES(f *testing.F) { fuzz(f, "a.xes", xesReadings) }
