package rule

import (
	"strings"
	"testing"
)

const (
	lifeMap           = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
	vonNeumannFredkin = "MAPaZaWaQ" // an odd number of the five cells
)

var spellings = map[string][]string{
	"B3/S23": {
		"b3/s23", "B3S23", "S23/B3", "s23b3", "23/3", "23_3", "B3_S23", "B3/23", "3/S23", "23/B3", "S23/3", " B3 / S32 ",
		"B3, S23", "B3-S23", `B3\S23`, "S23|B3", "B3/S2,3", "B3; S2, 3",
		"23/3/2", "B3cekainyqjr/S23", "life", "Conway's Life", lifeMap, lifeMap + "==", "Life:", "Life:T0,0", "Life:T", "Life:t,", "Life:K",
	},
	"B234/S":                       {"B234", "/234", "Serviettes"},
	"B/S":                          {"/", "B", "S", "B/SV"},
	"B34/S34":                      {"34 Life", "3-4 life", "34/34"},
	"B36/S125":                     {"2x2", "2X2"},
	"B3678/S34678":                 {"Day & Night", "day-and-night", "DayNight"},
	"B2-a/S12":                     {"B2cekin/S12", "12/2-a", "b2-as12", "B2-A/S12"},
	"B2ce3-ai/S4aceikny":           {"B2e2c3cekjnqry/S4-jqrtwz"},
	"B2/S013V":                     {"b2s013v", "013/2V"},
	"B13/S024V":                    {vonNeumannFredkin},
	"345/2/4":                      {"B2/S345/C4", "B2/S345/4", "b2s345/g4", "g4b2s345", "S345/B2/C4", "345_2_4", "Star Wars"},
	"/2/3":                         {"Brian's Brain", "BriansBrain", "Brian’s brain", "B2/S/3"},
	"12/2-a/256":                   {"B2-a/S12/C256"},
	"1/2/3V":                       {"B2/S1V/3", "B2/S1/C3V"},
	"23/3/5":                       {lifeMap + "/5"},
	"B3/S23:T40,30":                {"Life:t40,30", "Life:T40x30", "B3/S23 : T40, 30", "Life:T40+80,30"},
	"B3/S23:P40,40":                {"Life:P40", "Life:P40,"},
	"B3/S23:T0,9":                  {"Life:T0,9", "Life:T,9"},
	"B3/S23:T12,20-4":              {"Life:T12,20-24"},
	"B3/S23:K4,3*":                 {"Life:K4,3", "Life:K4,3*+1"},
	"B3/S23:K4*+1,3":               {"Life:K4*-3,3"},
	"B3/S23:C4,3":                  {"Life:c4,3"},
	"B2-ae/S12":                    {"B2-a2-e/S12", "B2-a2-e2/S12"},
	"B2/S34H":                      {"34/2h", "b2omps34h"},
	"B2o/S2m34H":                   {"B2-mp/S2m34H"},
	"34/2/5H":                      {"B2/S34H/C5", "g5b2s34h"},
	"W110":                         {"rule 110", "w110"},
	"LifeHistory:T9,9":             {"B3/S23History:T9", "lifehistory:T9", "life-history:T9"},
	"B36/S23Super":                 {"HighLifeSuper", "23/36super"},
	"B/S01234VHistory":             {"01234/vhistory"},
	"B/S012345678History":          {},
	"B1e2-cn/SSuper":               {},
	"B13/S024VHistory":             {vonNeumannFredkin + "History"},
	"MAPAZaWaQSuper":               {},
	"R1,C0,S2-3,B3:T2,2":           {"R1,C0,S2-3,B3:T0,0", "R1,C0,S2-3,B3:T0"},
	"B2/S34HHistory":               {"b2s34hhistory"},
	"R5,C0,M1,S34..58,B34..45,NM":  {"5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco's Rule"},
	"R2,C3,S1,6-9,B7-8":            {"R2,C3,S8-9,1,6,7,B7,8,NM"},
	"R2,C0,S,B3,N#:P4,9":           {"R2,C2,S,B3,N#:P0,9"},
	"R1,C4,S2,B,NW123401323,012AH": {"R1,C4,S2,B,NW123401323,012ah"},
	"B3/S23:S7":                    {"Life:S7,7"},
}

func canonical(r Rule, b Board) string { return strings.TrimSuffix(r.String()+":"+b.String(), ":") }

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range append(texts, want) {
			if r, b, err := Parse(text); err != nil || canonical(r, b) != want {
				t.Errorf("%q is %s, error %v; want %s", text, canonical(r, b), err, want)
			}
		}
	}
	if r, b, _ := Parse("B3/S23"); r != (Rule{}) || b != (Board{}) || r.States() != 2 {
		t.Error("Life on the plane is not the zero Rule and Board")
	}
}

func TestEachNameIsItsOwnRule(t *testing.T) {
	seen := map[Rule]bool{}
	for i, name := range Names() {
		r, _, err := Parse(strings.ToUpper(name))
		if err != nil || r.String() != known[i].notation || seen[r] {
			t.Errorf("%s is %s, error %v; want %s, once", name, r, err, known[i].notation)
		}
		seen[r] = true
	}
}

var refusals = map[string][]string{
	`found ","`:             {"B3/S2,10", "B3/S23,5"},
	"triangular":            {"B4/S345L", "B1/S12LE", "R2,C0,S2,B3,NL", "R1,C0,S2,B3,N@FFL"},
	"even number":           {"W31", "rule 256"},
	"Margolus":              {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"},
	"built into Golly":      {"Hutton32", "LifeInvestigator"},
	"can follow only":       {"345/2/4History", "W30Super", "B03/S23History", "LifeHistorySuper", "BoscoHistory"},
	"no rule has this name": {"WireWorld", "Banks-I", "BBM-Margolus-emulated", "Conway++", "Conway--", "Life+", "High/Life", "Conway--History"},
	"alternate":             {"B3/S23|B36/S23", "b3s23|b36s23", "23/3|23/36", "R2,C0,S2,B3|R2,C0,S3,B3"},
	"PCA":                   {"2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15"},
	"1 to 500":              {"R0,C0,S,B", "R501,C0,S,B", "R99999999999999999999,C0,S,B"},
	"counts are 0 to 24":    {"R2,C0,S26,B3", "R2,C0,S5-3,B3", "R2,C0,M0,S1..2,B3..99,NM"},
	"is like R5":            {"R2,C0,B3,S2"},
	"digits after":          {"R2,C0,S,B3,N@FF", "R1,C0,S,B3,NW1111"},
	"a range of up to":      {"R51,C0,S,B3,NG"},
	"would come alive":      {"R2,C3,S,B0"},
	"with no shift":         {"Bosco:K40,40", "Bosco:T40+1,40"},
	`mean "HighLife"`:       {"HighLfe"},
	"empty":                 {"", " ", ":T4,4"},
	"0 to 8":                {"B9/S23", "B3/S,2", "B3/Sx"},
	"0 to 4":                {"B5/S2V"},
	`of 2 are "cekain"`:     {"B2z/S"},
	"no letter can":         {"B0c/S", "B2a/SV"},
	"follow the minus":      {"B3/S2-3"},
	"cannot be told":        {"23", "B3/B3", "S2/S3", "1/2/3/4", "B3/S23/"},
	"2 to 256":              {"345/2/257", "345/2/1", "345/2/99999999999999999999"},
	"B0 is not supported":   {"2/03/3"},
	"base 64":               {"MAPAAAA"},
	"too long":              {strings.Repeat("B", 5000)},
	"a board is like":       {"Life:X4,4", "Life:T+2,4", "Life:T4,4,4", "Life:T-4,4", "Life:T99999999999999999999,4"},
	"twisted":               {"Life:T4*,4", "Life:T4,4*", "Life:K4*,4*"},
	"shifted":               {"Life:P4+1,4", "Life:T0,4+1", "Life:T4+1,4+1", "Life:C4+1,4", "Life:K4+1,3*"},
	"endless":               {"Life:K0,4", "Life:C4,0", "Life:S0"},
	"square":                {"Life:S4,5"},
}

func TestRefusals(t *testing.T) {
	for want, texts := range refusals {
		for _, text := range texts {
			if _, _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gave the error %v, want one with %q", text, err, want)
			}
		}
	}
}

// The equivalents are those in Golly's help on B0 rules.
func TestTablesUnderB0(t *testing.T) {
	for _, c := range []struct{ rule, even, odd string }{
		{"B3/S23", "B3/S23", "B3/S23"},
		{"B0123478/S01234678", "B3/S23", "B3/S23"},
		{"B03/S23", "B1245678/S0145678", "B56/S58"},
	} {
		parse := func(text string) Rule { r, _, _ := Parse(text); return r }
		even, odd := Tables(parse(c.rule))
		if even != parse(c.even).table() || odd != parse(c.odd).table() || Strobes(parse(c.rule)) != (c.even != c.odd) {
			t.Errorf("%s runs as %s and %s", c.rule, newRule(even, 2), newRule(odd, 2))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, group := range []map[string][]string{spellings, refusals} {
		for _, texts := range group {
			for _, text := range texts {
				f.Add(text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, b, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("the error %q has a control character", err)
			}
			return
		}
		if again, _, err := Parse(r.ForGolly()); err != nil || again != r {
			t.Fatalf("%q is %s for Golly, which reads back as %s, error %v", text, r.ForGolly(), again, err)
		}
		if again, board, err := Parse(canonical(r, b)); err != nil || again != r || board != b || Check(b) != nil {
			t.Fatalf("%q is %s, which reads back as %s, error %v", text, canonical(r, b), canonical(again, board), err)
		}
	})
}
