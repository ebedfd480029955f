package gallery

import (
	"strconv"
	"strings"
	"testing"
)

func TestSearchMeansWhatALifeReaderMeans(t *testing.T) {
	const link = "#C https://conwaylife.com/wiki/Pulsar\n"
	workIn(t, tree{
		"in/galaxy.rle":  "#N Kok’s galaxy\n#O Zoë Conway\n" + link + blinker,
		"in/eater.rle":   "#N Ann's 7×9 p30eater\n#C Begun as a period 3 c/4 diagonal idea.\n" + link + block,
		"in/climber.rle": "#N (23,5)c/79 climber\n" + link + block,
		"in/ship.rle":    "#N Ship\n" + link + "x = 3, y = 3\nbo$2bo$3o!\n",
		"in/light.rle":   "#N Light\nx = 5, y = 4\nbo2bo$o4b$o3bo$4o!\n",
		"in/fast.rle":    "#N Fast\nx = 4, y = 2, rule = B2/S\nb2o$o2bo!\n",
		"in/three.rle": "#N Three\nx = 13, y = 13\n2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$" +
			"2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!\n",
		"in/r.rle": "#N R\nx = 3, y = 3\nb2o$2o$bo!\n",
	})
	build(t, options("in"))
	b := openPage(t)
	for want, queries := range map[string][]string{
		"":              {"p0", "period 0", "pulsar", "wiki", "gun", "c/0", "0c/4", "c/4 orthogonal", "2c/8", "4c/8", "23c/79", "p300", "oscillator p4", "110", "?", "\\"},
		"galaxy":        {"Conway", "zoe", "Kok's", "koks galaxy", "KOK’S", "“galaxy”", "p2"},
		"eater":         {"Ann’s", "7x9", "p30", "period 30", "begun", "eaters", "ideas", "ann p1"},
		"three":         {"p3", "P3", "period 3", "period-3", "Period: 3", "oscillator, period 3", "oscillators p3"},
		"light":         {"2c/4", "c/2", "c/2o", "c/2 orthogonal", "(2,0)c/4", "(0, 1)c/2", "p4 c/2"},
		"ship":          {"c/4", "1c/4", "c/4d", "c/4 diagonal", "(1,1)c/4"},
		"climber":       {"(23,5)c/79", "(23,5)c/79 climber"},
		"fast":          {"c/1", "B2/S"},
		"r":             {"1103", "1,103", "settles", "settling"},
		"light,ship":    {"ship p4", "spaceships p4"},
		"climber,eater": {"still life", "Still lifes"},
	} {
		for _, query := range queries {
			b.Run(`$("search").value = ` + strconv.Quote(query) + `; controls.dispatchEvent(new Event("input"))`)
			b.Await(`[$("search").value, ...`+shownIDs+`]`, strings.TrimSuffix(query+","+want, ","))
		}
	}
}
