package player

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/lifegif/lifegif/palettes"
	"github.com/lifegif/lifegif/sim"
)

const helpWidth = 33 // of the longest line

// keyHelp is what ? shows.
var keyHelp = []string{
	"space     pause or play",
	"→ ←       step forward, back",
	"+ -       faster, slower",
	"h j k l   pan (or shift+arrows)",
	"i o       zoom in, out",
	"f         fit to the screen",
	"c         count the neighbours",
	"p P       next, previous palette",
	"r         restart",
	"n         new soup",
	"s         save this view as a GIF",
	"?         close this help",
	"q         quit",
}

var pans = map[string]sim.Point{
	"h": {X: -1}, "shift+left": {X: -1},
	"l": {X: 1}, "shift+right": {X: 1},
	"k": {Y: -1}, "shift+up": {Y: -1}, "up": {Y: -1},
	"j": {Y: 1}, "shift+down": {Y: 1}, "down": {Y: 1},
}

// speeds are the frames a second that + and - go through.
var speeds = []float64{0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 240, 480, 960}

func (m *model) press(key string) tea.Cmd {
	m.notice, m.helping = "", key == "?" && !m.helping
	switch key {
	case "q", "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		return tea.Suspend
	case "ctrl+l":
		return tea.ClearScreen
	case "space":
		m.pause(!m.Paused)
	case "right":
		m.pause(true)
		m.move(1)
	case "left":
		m.pause(true)
		m.move(-1)
	case "+", "=":
		m.setSpeed(slices.IndexFunc(speeds, func(fps float64) bool { return fps > m.fps() }))
	case "-", "_":
		slower, _ := slices.BinarySearch(speeds, m.fps())
		m.setSpeed(slower - 1)
	case "p":
		m.turnPalette(1)
	case "P":
		m.turnPalette(-1)
	case "c":
		m.toggleCounts()
	case "r":
		m.generation = m.run.start()
		m.clock.stop()
	case "n":
		return m.roll()
	case "s":
		return m.save()
	default:
		m.steer(key)
	}
	return nil
}

// steer answers the keys that move the lens.
func (m *model) steer(key string) {
	l := &m.lens
	if key == "i" || key == "o" || key == "f" { // counts have one size
		m.counting = false
	}
	switch by, isPan := pans[key]; {
	case !m.aimed:
	case isPan:
		l.pan(by.X, by.Y)
	case key == "i":
		l.zoomIn()
		m.tell("zoom "+l.String(), nil)
	case key == "o":
		l.zoomOut()
		m.tell("zoom "+l.String(), nil)
	case key == "f":
		l.release()
		l.fit(l.whole(m.shown.cells), m.fitScale())
	}
}

// pause also gives up a step that the clock asked for and is not yet on screen.
func (m *model) pause(paused bool) {
	if paused && !m.Paused {
		m.generation = min(m.generation, m.shown.generation)
	}
	m.Paused = paused
	m.clock.stop()
}

func (m *model) setSpeed(index int) {
	if index >= 0 {
		m.Timing.FPS = speeds[index]
		m.clock.stop()
	}
	m.tell(fmt.Sprint(m.fps(), " fps"), nil)
}

// ownColors stands for a rule's own colours, which --palette has no name for.
const ownColors = ""

// choice is a palette, and what --palette calls it.
type choice struct {
	name    string
	palette palettes.Palette
}

// choices returns the built-in palettes, and the opening one if it is none of them.
func choices(o Options) (list []choice) {
	for _, name := range palettes.Names() {
		p, _ := palettes.Named(name)
		list = append(list, choice{name, p})
	}
	if !slices.Contains(palettes.Names(), o.Palette) {
		list = append(list, choice{o.Palette, o.Picture.Palette})
	}
	return list
}

func (m *model) turnPalette(by int) {
	at := slices.IndexFunc(m.palettes, func(c choice) bool { return c.name == m.Palette })
	next := m.palettes[(at+by+len(m.palettes))%len(m.palettes)]
	m.Palette, m.Picture.Palette = next.name, next.palette
	m.tell("palette "+cmp.Or(next.name, "of the rule"), nil)
}

func (m *model) roll() tea.Cmd {
	seed, board := m.run.Seed, m.soupBoard(m.terminal)
	return func() tea.Msg {
		var r rolled
		r.err = safely(func() (err error) {
			r.seed, err = seed.another(m.ctx, board)
			return err
		})
		return r
	}
}

func (m *model) save() tea.Cmd {
	if m.album.busy() {
		m.tell("still saving the last one", nil)
		return nil
	}
	s := m.album.save(m.ctx, m.take())
	m.tell("saving "+s.path, nil)
	return func() tea.Msg {
		<-s.done
		return s
	}
}
