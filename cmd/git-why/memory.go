package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector suits the garbage collector to long work, such as indexing a
// history. The heap may grow freely up to a modest size, and beyond that by half
// of what is in use. It runs again after each collection.
func paceCollector() {
	const modest, least, leastPercent = 32 << 20, 4 << 20, 50
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*modest/max(live[0].Value.Uint64(), least))-100))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
