//go:build !linux

package memory

import "github.com/KimMachineGun/automemlimit/memlimit"

func processLimit() (uint64, error) { return 0, memlimit.ErrNoLimit }
