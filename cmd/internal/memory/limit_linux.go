package memory

import "golang.org/x/sys/unix"

// processLimit returns what ulimit -d and -v allow.
func processLimit() (uint64, error) {
	// Go reserves about this much address space before it uses any.
	const reserved = 3 << 29
	var data, space unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &data); err != nil {
		return 0, err
	}
	err := unix.Getrlimit(unix.RLIMIT_AS, &space)
	return min(data.Cur, max(space.Cur, reserved+leastHeap)-reserved), err
}
