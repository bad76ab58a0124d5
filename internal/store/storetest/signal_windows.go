package storetest

import "os"

// Windows has no signals that freeze and thaw a process, so these are nil.
var freezeSignal, thawSignal os.Signal
