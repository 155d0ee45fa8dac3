// Package collector tunes the garbage collector when it is imported, since the libraries' own start-up would set it off.
package collector

import (
	"runtime"
	"runtime/debug"
)

// A run is short and its trees stay live, so collecting less often is quicker. The first collection waits for a heap of
// about 100 MB, which a small project never reaches.
const (
	firstCollectorPercent = 2500
	collectorPercent      = 200
)

func init() {
	debug.SetGCPercent(firstCollectorPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, collectorPercent)
}
