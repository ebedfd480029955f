package sim

import (
	"github.com/lifegif/lifegif/sim/internal/cell"
	"github.com/lifegif/lifegif/sim/internal/engine"
	"github.com/lifegif/lifegif/sim/internal/rule"
)

// All in the units of World.Work.
const (
	// sliceWork is how much tiles do between looks at the ledger.
	sliceWork = 1 << 12
	// leastStake is about what HashLife needs to learn gliders and common ash.
	leastStake = 1 << 15
	// changeWork is the cost of moving one cell to the other engine and back.
	changeWork = 2
	// mostWork keeps every sum in the ledger far from overflow.
	mostWork = 1 << 54
)

const (
	// Failed trials may cost 1/trialShare of the work of tiles. Work that has been
	// asked for counts too, up to foresight times the work that has been done.
	trialShare = 32
	foresight  = 1024
	// With longShot stakes of work ahead, a trial is worth starting on a quarter
	// of one, which is enough for a pattern that is built of repeated parts.
	longShot = 256
	// A pattern that has lost 1/fading of its cells since the last look is still
	// burning out: a trial would fail, and less work lies ahead than it seems.
	fading = 32
	// A pattern that fills space gains cells faster than tiles spend work, so no allowance
	// would ever cover its stake. One that has grown this many times over by earlyWork
	// gets one trial on half the least stake, which is enough if it grows in order.
	outgrowing, earlyWork = 16, 1 << 11
	// HashLife may save up this many stakes against harder times.
	savings = 8
	// Tiles of bytes are slow enough that HashLife loses little on chaos, and such rules
	// are mostly built for order. So trials may cost giftEach more for each generation
	// that is asked for, up to mostGift.
	giftEach, mostGift = 1 << 11, 1 << 23
)

// A ledger decides when to try HashLife, and when to give it up. It counts work
// and never reads a clock, so a run makes the same choices every time.
//
// A trial starts with a stake, earns for each generation what tiles would have
// spent on it, and pays for its own work. When it is broke, tiles take over, and
// the next trial waits until they have done as much work again.
type ledger struct {
	tileWork int64 // all that tiles have spent
	stepped  int64 // the generations that they spent it on
	lost     int64 // all that failed trials have cost
	retry    int64 // the tileWork before which there is no trial
	slice    int64 // generations for tiles to step next
	stake    int64
	gift     int64 // giftEach, or 0
	looked   bool  // to see whether the pattern outgrows its stake

	// budget has a trial's credit, and the latest work of tiles in a generation.
	budget     engine.Budget
	population int64 // at the last offer, or in a trial when that rate was last set
	gain       int64 // of this trial, over tiles
}

// newLedger guesses, for a tree, that tiles would step each tile that has a cell.
func newLedger(p cell.Pattern, r rule.Rule) ledger {
	l := ledger{
		retry: 2 * leastStake, slice: 1, stake: stakeFor(p.Population()), population: p.Population(),
		budget: engine.Budget{PerGeneration: cell.Tiles(p)},
	}
	if !r.IsTable() {
		const cellsPerUnit = 16
		l.gift, l.retry, l.budget.PerGeneration = giftEach, 0, p.Population()/cellsPerUnit
		l.looked = true // the gift covers early trials
	}
	return l
}

// product multiplies two numbers that are not negative, up to mostWork.
func product(a, b int64) int64 {
	if b != 0 && a > mostWork/b {
		return mostWork
	}
	return a * b
}

// stakeFor returns the least stake with which a trial has a chance.
func stakeFor(population int64) int64 { return max(leastStake, product(population, 8*changeWork)) }

func (l *ledger) tilesRan(generations, work int64) {
	if generations == 0 {
		return
	}
	l.tileWork, l.stepped = l.tileWork+work, min(l.stepped+generations, mostWork)
	l.budget.PerGeneration = (work + generations - 1) / generations
	if work > sliceWork {
		l.slice = max(sliceWork/l.budget.PerGeneration, 1)
	} else if generations == l.slice {
		l.slice = min(2*l.slice, Reach)
	}
}

// forecast returns the work that tiles would spend on n more generations. If a
// generation now costs clearly more than the mean, the pattern is taken to go on
// growing, in both directions.
func (l *ledger) forecast(n int64) int64 {
	now, stepped := l.budget.PerGeneration, max(l.stepped, 1)
	rise := product(n, max(now-(l.tileWork+l.tileWork/4)/stepped, 0)) / stepped
	return product(n, now+rise+product(n, rise)/stepped)
}

// allowance returns what trials may yet lose, with n generations and some work ahead.
func (l *ledger) allowance(n, ahead int64) int64 {
	return (l.tileWork+min(ahead, product(l.tileWork, foresight)))/trialShare + min(product(l.gift, n), mostGift) - l.lost
}

// offer sets the stake for a trial that starts now, with n generations to go, and
// reports whether it is enough.
func (l *ledger) offer(n int64, population func() int64) bool {
	ahead := l.forecast(n)
	allowance := l.allowance(n, ahead)
	if l.budget.PerGeneration == 0 || allowance < leastStake {
		return false
	}
	if !l.looked && l.tileWork >= earlyWork {
		l.looked = true
		now := population()
		if now/outgrowing > l.population && stakeFor(now) > leastStake {
			l.stake = leastStake/2 + product(now, changeWork)
			return true
		}
	}
	if l.tileWork < l.retry {
		return false
	}
	// Counting the population takes time, so it is not done at every slice.
	l.retry = l.tileWork + l.tileWork/2
	before := l.population
	l.population = population()
	if l.population < before-before/fading {
		return false
	}
	least := stakeFor(l.population)
	if ahead/longShot > least {
		least = max(least/4, leastStake)
	}
	// Growth is only a guess, so it may bring a trial about but does not raise the stake.
	l.stake = max(least, l.allowance(n, product(l.budget.PerGeneration, n))/2)
	return allowance >= least
}

func (l *ledger) trialBegan(population int64) {
	change := product(population, changeWork)
	l.budget.Credit, l.gain, l.population = l.stake-change, -change, population
}

// treeRan reports whether the pattern has grown so much that the trial is now
// paid more for each generation.
func (l *ledger) treeRan(generations, work, population int64) (grew bool) {
	gain := product(l.budget.PerGeneration, generations) - work
	l.gain = min(l.gain+gain, mostWork)
	l.budget.Credit = min(l.budget.Credit+gain, savings*max(l.stake, stakeFor(population)))
	if l.population == 0 || population/2 < l.population {
		return false
	}
	l.budget.PerGeneration = product(l.budget.PerGeneration, population/l.population)
	l.budget.Credit = max(l.budget.Credit, product(population, changeWork)) // going back now costs that too
	l.population = population
	return true
}

func (l *ledger) trialFailed() {
	l.lost += max(-l.gain, 0)
	l.retry, l.slice = max(l.retry, 2*l.tileWork), 1
}
