// Package memory keeps a run within the memory that the process has, or was told to use.
package memory

import (
	"cmp"
	"math"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	usualCap = 4 << 30
	// Below this, the collector would spend its time on frames and not on the world.
	leastHeap = 256 << 20
)

// available is the least of the machine's memory, its container's and the process's limit.
var available = sync.OnceValue(func() int64 {
	least := uint64(math.MaxInt64)
	for _, limit := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, processLimit} {
		if bytes, err := limit(); err == nil {
			least = min(least, bytes)
		}
	}
	return int64(least)
})

// Cap returns the most that a world may take: what was asked for, or else 4 GiB or half
// of what there is. The other half is for its copies, and for the frames.
func Cap(asked int64) int64 { return cmp.Or(asked, min(usualCap, available()/2)) }

// CollectAt has garbage collected before the heap grows past the cap. Left alone, Go lets
// it reach twice what is in use. A lower GOMEMLIMIT stands.
func CollectAt(asked int64) {
	debug.SetMemoryLimit(min(max(Cap(asked), leastHeap), available()/4*3, debug.SetMemoryLimit(-1)))
}

// CollectLate puts off the first collection until the heap has 16 MB and not 4, which
// spares a short run any.
func CollectLate() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// CollectRarely suits work that makes much garbage and keeps little. Go collects when the
// heap has doubled, so until restore is called it holds a block that is never touched.
func CollectRarely() (restore func()) {
	ballast := make([]byte, min(leastHeap/2, debug.SetMemoryLimit(-1)/16))
	return func() { runtime.KeepAlive(ballast) }
}
