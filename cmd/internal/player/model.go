package player

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/lifegif/lifegif/sim"
)

// noticeTime is how long a notice stays in the status line, while playing.
const noticeTime = 3 * time.Second

// model is the player's state. Keys and the clock only change the scene that is
// wanted; Update then has it painted, if it is not the one shown.
type model struct {
	ctx context.Context
	Options
	canvas   canvas
	terminal image.Point // zero until it is known

	run        *run
	generation int64
	lens       lens
	aimed      bool // the lens has seen where the cells are
	shown      frame

	palettes []choice
	album    album
	helping  bool
	counting bool
	notice   string
	noticed  time.Time

	clock clock
	err   error
	text  string
}

// rolled is the message that brings a new soup.
type rolled struct {
	seed Seed
	err  error
}

func newModel(ctx context.Context, seed Seed, o Options, profile colorprofile.Profile) *model {
	if o.Picture.Palette.Alive == nil && seed.Rule.Colors() != nil {
		o.Palette = ownColors
	}
	m := &model{ctx: ctx, Options: o, canvas: newCanvas(o.Glyphs, profile, seed.Rule), palettes: choices(o)}
	m.begin(seed)
	m.lens.crop = m.canvas.slant.onScreen(o.Picture.View)
	return m
}

// begin puts a seed on the screen.
func (m *model) begin(seed Seed) {
	m.run, m.generation = newRun(m.ctx, seed, m.step()), seed.start()
	m.lens, m.aimed = lens{pixels: m.lens.pixels, scale: 1}, false
	if seed.Board != (sim.Board{}) {
		m.lens.board = m.canvas.slant.onScreen(seed.Board.Bounds())
	}
	m.shown.scene = scene{generation: m.generation}
}

// aim sets the opening view, of cells within some bounds.
func (m *model) aim(cells sim.Rect) {
	l := &m.lens
	subject, most := cmp.Or(l.crop, l.whole(cells)), m.fitScale()
	if subject != l.crop && subject != l.board {
		most = min(most, openingScale)
	}
	l.fit(subject, most)
	if m.Picture.Cell != 0 || !m.canvas.halfBlocks() {
		l.scale, l.subject = cmp.Or(m.Picture.Cell, 1), sim.Rect{}
		l.centre = middle(cmp.Or(l.crop, cells, subject))
	}
	m.aimed = true
}

func (m *model) fitScale() float64 {
	if m.canvas.halfBlocks() {
		return maxFitScale
	}
	return 1
}

func (m *model) wanted() scene {
	s := scene{generation: m.generation, view: m.lens.view(), scale: m.lens.scale, palette: m.Palette}
	if m.counting {
		s.view, s.scale, s.counts = m.counted().view(), countScale, true
	}
	if m.run.cycle != nil {
		s.cycle = *m.run.cycle
	}
	return s
}

func (m *model) take() take {
	at := m.wanted()
	if !m.aimed {
		at.view = m.lens.crop
	}
	if at.view == m.lens.board {
		at.view = sim.Rect{}
	}
	at.view = m.canvas.slant.within(at.view)
	return newTake(m.run.Seed, m.Options, at)
}

// Init implements tea.Model.
func (m *model) Init() tea.Cmd { return m.run.search() }

// Update implements tea.Model.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	err := safely(func() error {
		answer, err := m.handle(msg)
		cmd, m.text = tea.Batch(answer, m.proceed()), m.screen()
		return err
	})
	if err != nil {
		m.err, cmd = err, tea.Quit
	}
	return m, cmd
}

// View implements tea.Model.
func (m *model) View() tea.View { return tea.View{Content: m.text, AltScreen: true} }

func (m *model) handle(msg tea.Msg) (tea.Cmd, error) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.press(msg.String()), nil
	case tea.WindowSizeMsg:
		m.terminal = image.Pt(msg.Width, msg.Height)
		m.lens.resize(m.canvas.pixels(aboveStatus(m.terminal)))
	case tick:
		if m.clock.rings(msg) && !m.Paused {
			return m.onward(), nil
		}
	case painted:
		return nil, m.receive(msg)
	case searched:
		msg.run.cycle = &msg.cycle
	case *saving:
		m.tell(msg.summary, msg.err)
	case rolled:
		if m.tell("", msg.err); msg.err == nil {
			m.run.stop()
			m.begin(msg.seed)
			return m.run.search(), nil
		}
	}
	return nil, nil
}

func (m *model) receive(p painted) error {
	p.run.abandon = nil
	switch {
	case p.run != m.run || errors.Is(p.err, context.Canceled):
	case p.err != nil:
		return p.err
	case !m.aimed:
		m.aim(p.cells) // the first picture served only to find the cells
	default:
		m.shown = p.frame
		m.lens.follow(p.cells)
	}
	return nil
}

// proceed paints the wanted scene, or once that is shown sets the clock for the next.
func (m *model) proceed() tea.Cmd {
	r, wanted := m.run, m.wanted()
	switch {
	case m.terminal == image.Point{}:
	case r.abandon != nil:
		if wanted.generation < r.painting.generation {
			r.abandon()
		}
	case wanted != m.shown.scene:
		return r.paint(wanted, m.Picture, m.canvas)
	case !m.Paused && !m.clock.set:
		return m.clock.start(m.fps())
	}
	return nil
}

func (m *model) fps() float64 { return cmp.Or(m.Timing.FPS, defaultFPS) }

// onward answers the clock. The end of -n is the end of the show.
func (m *model) onward() tea.Cmd {
	if time.Since(m.noticed) > noticeTime && !m.album.busy() {
		m.notice = ""
	}
	if !m.move(framesPerTick(m.fps())) {
		return tea.Quit
	}
	return nil
}

// move goes some frames on or back, within the run, and reports whether it could.
func (m *model) move(frames int64) bool {
	start, step := m.run.start(), m.step()
	ahead := max(lastGeneration(start, m.Timing.Generations, m.run.cycle)-m.generation, 0) / step
	frames = max(min(frames, ahead), -(m.generation-start)/step)
	m.generation += frames * step
	return frames != 0
}

// tell shows a notice, or the error if there is one.
func (m *model) tell(notice string, err error) {
	if m.notice, m.noticed = notice, time.Now(); err != nil {
		m.notice = err.Error()
	}
}
