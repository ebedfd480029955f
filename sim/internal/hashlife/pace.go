package hashlife

// With little memory, HashLife forgets futures before it can use them. Its leaps stop
// doubling, and a run of a second may take days. These say when to give up.
const (
	// firstWindow is the work over which the pace is first measured: about a second.
	firstWindow = 1 << 24
	// A Step is hopeless if the rest of it would take more than about 20 seconds' work,
	// and would fill the store this many times more.
	hopelessWork, hopelessFills = 1 << 28, 500
)

// A pace watches one Step, in windows of work that double.
type pace struct {
	window  int64
	start   milestone // of this window
	fills   int
	perWork float64 // generations, in the window before
}

type milestone struct{ work, done int64 }

// hopeless is told each time that the store has filled, and how many generations are left.
func (p *pace) hopeless(now milestone, left int64) bool {
	if p.window == 0 {
		*p = pace{window: firstWindow, start: now}
		return false
	}
	p.fills++
	work, done := now.work-p.start.work, now.done-p.start.done
	if work < p.window {
		return false
	}
	perWork, windowsLeft := float64(done)/float64(work), float64(left)/float64(done)
	// A soup that is burning out gathers speed, and will leap once it is ash.
	steady := p.window > firstWindow && perWork <= 1.25*p.perWork
	tooLong := windowsLeft*float64(work) > hopelessWork && windowsLeft*float64(p.fills) > hopelessFills
	*p = pace{window: 2 * p.window, start: now, perWork: perWork}
	return steady && tooLong
}
