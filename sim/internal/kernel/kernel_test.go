package kernel

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
	"github.com/lifegif/lifegif/sim/internal/naive"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// randomLayer has a random density, and noise in its padding too.
func randomLayer(rng *rand.Rand) *layout.Layer {
	l, kind := new(layout.Layer), rng.IntN(3)
	for y := range l {
		a, b := rng.Uint64(), rng.Uint64()
		l[y] = [...]uint64{a, a & b, a | b}[kind]
	}
	return l
}

func randomTile(rng *rand.Rand, layers, states int) []layout.Layer {
	tile := make([]layout.Layer, layers)
	tile[0] = *randomLayer(rng)
	for i := 0; states > 2 && i < 1000; i++ {
		setState(tile, rng.IntN(layout.Side), rng.IntN(layout.Side), states-1-rng.IntN(states-2)>>rng.IntN(8))
	}
	return tile
}

func stateAt(tile []layout.Layer, x, y int) int {
	state := int(tile[0].Rows()[y] >> x & 1)
	for digit := range tile[1:] {
		state |= int(tile[1+digit].Rows()[y]>>x&1) << digit
	}
	return state
}

func setState(tile []layout.Layer, x, y, state int) {
	for i := range tile {
		tile[i].Rows()[y] &^= 1 << x
		if i == 0 && state == 1 || i > 0 && state > 1 && state>>(i-1)&1 != 0 {
			tile[i].Rows()[y] |= 1 << x
		}
	}
}

// plainStep does a task a cell at a time, with dst and src for its tiles.
func plainStep(t rule.Table, states int, task layout.Task, dst, src []layout.Layer) layout.Task {
	across := [3]*layout.Layer{task.West, &src[0], task.East}
	for y := range layout.Side {
		for x := range layout.Side {
			if task.Rows>>y&(task.Inside.Rows()[y]>>x)&1 == 0 {
				continue
			}
			n := 0
			for i := range 9 {
				column := layout.Side + x + i%3 - 1
				n |= int(across[column/layout.Side][layout.Above+y+i/3]>>(column%layout.Side)&1) << i
			}
			state, old := stateAt(src, x, y), stateAt(dst, x, y)
			if state <= 1 && t.Next(n) {
				state = 1
			} else if state > 0 {
				state = (state + 1) % states
			}
			setState(dst, x, y, state)
			if state != old {
				task.Changed |= 1 << y
			}
			if flipped := (state == 1) != (old == 1); flipped && x == 0 {
				task.ChangedWest |= 1 << y
			} else if flipped && x == layout.Side-1 {
				task.ChangedEast |= 1 << y
			}
		}
	}
	return task
}

func randomMap(t *testing.T, rng *rand.Rand) rule.Rule {
	var table [64]byte
	for i := range table {
		table[i] = byte(rng.Uint32())
	}
	r, _, err := rule.Parse("MAP" + base64.StdEncoding.EncodeToString(table[:]))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// bandsOf returns the rows that are stepped along with some others.
func bandsOf(rows uint64, lanes int) (bands uint64) {
	for y := range layout.Side {
		if (rows&^bands)>>y&1 != 0 {
			bands |= (1<<lanes - 1) << min(y, layout.Side-lanes)
		}
	}
	return bands
}

// checkTasks does some random tasks at once. In each, a few cells of the old generation
// differ from the answer, so that the sets of changed rows are sparse.
func checkTasks(t *testing.T, rng *rand.Rand, r rule.Rule, set *instructionSet) {
	k, parity := compile(r, set), rng.IntN(2)
	even, odd := rule.Tables(r)
	table := [2]rule.Table{even, odd}[parity]
	var tasks, wantTasks []layout.Task
	var got, want [][]layout.Layer
	for range 1 + rng.IntN(4) {
		src, dst := randomTile(rng, k.Layers(), r.States()), randomTile(rng, k.Layers(), r.States())
		task := layout.Task{Dst: &dst[0], Src: &src[0], West: randomLayer(rng), East: randomLayer(rng), Inside: randomLayer(rng), Rows: ^uint64(0)}
		plainStep(table, r.States(), task, dst, src)
		for range 60 {
			setState(dst, []int{0, layout.Side - 1, rng.IntN(layout.Side)}[rng.IntN(3)], rng.IntN(layout.Side), rng.IntN(r.States()))
		}
		task.Rows = randomLayer(rng)[0]>>rng.IntN(layout.Side) | 1<<rng.IntN(layout.Side)

		whole, stepped := task, slices.Clone(dst)
		whole.Rows = bandsOf(task.Rows, set.lanes)
		whole = plainStep(table, r.States(), whole, stepped, src)
		whole.Rows = task.Rows
		tasks, wantTasks, got, want = append(tasks, task), append(wantTasks, whole), append(got, dst), append(want, stepped)
	}
	k.Step(parity, tasks)
	for i := range tasks {
		if !slices.Equal(got[i], want[i]) {
			t.Fatalf("%s: the cells of task %d differ", r, i)
		}
		if tasks[i] != wantTasks[i] {
			t.Fatalf("%s: task %d is %+v, want %+v", r, i, tasks[i], wantTasks[i])
		}
	}
}

var namedRules = []string{"Life", "HighLife", "Day & Night", "B2/S013V", "tlife", "B2-a3ik4w/S12e3-n4jq", "Star Wars", "Fireworks", "23/3/3", "2-i3/34q/256", "B/S", "B/S012345678"}

func parse(t testing.TB, name string) rule.Rule {
	r, _, err := rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestStepAgreesWithPlainStep(t *testing.T) {
	for _, set := range supported() {
		t.Run(set.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 1))
			for _, name := range namedRules {
				checkTasks(t, rng, parse(t, name), set)
			}
			for range 20 {
				checkTasks(t, rng, rule.Rule{}, set)
				checkTasks(t, rng, randomMap(t, rng), set)
				for range 4 {
					checkTasks(t, rng, naive.RandomRule(rng), set)
				}
			}
		})
	}
}

// Costs decide which engine runs and how long a search goes on, so they must be the
// same on every machine.
func TestCosts(t *testing.T) {
	for name, want := range map[string]int{"Life": 1, "HighLife": 2, "tlife": 4, "B2-a3ik4w/S12e3-n4jq": 8, "Star Wars": 4} {
		for _, set := range supported() {
			if got := compile(parse(t, name), set).Cost(); got != want {
				t.Errorf("%s costs %d with %s, want %d", name, got, set.name, want)
			}
		}
	}
}

// BenchmarkStep times a whole tile.
func BenchmarkStep(b *testing.B) {
	for _, name := range namedRules[:8] {
		for _, set := range supported() {
			b.Run(name+"/"+set.name, func(b *testing.B) {
				rng, r := rand.New(rand.NewPCG(1, 1)), parse(b, name)
				k, beside := compile(r, set), randomLayer(rng)
				src, dst := randomTile(rng, k.Layers(), r.States()), make([]layout.Layer, k.Layers())
				tasks := []layout.Task{{Dst: &dst[0], Src: &src[0], West: beside, East: beside, Inside: beside, Rows: ^uint64(0)}}
				for b.Loop() {
					k.Step(0, tasks)
				}
				b.ReportMetric(float64(k.Cost()), "cost")
			})
		}
	}
}
