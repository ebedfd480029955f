package main

import "fmt"

// portable is plain Go, a row at a time.
var portable = target{
	name: "Go", file: "portable.go", lanes: 1, vectors: numbered("v", 32),
	header: `package kernel

import (
	"math/bits"
	"unsafe"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)
`,
	address: func(p place) string {
		if p.index == noIndex {
			return fmt.Sprintf("*(*uint64)(unsafe.Add(unsafe.Pointer({base}), %d))", 8*p.offset)
		}
		return fmt.Sprintf("*(*uint64)(unsafe.Add(unsafe.Pointer({base}), 8*{index}+%d))", 8*p.offset)
	},
	templates: map[op]string{
		zero:     "{d} = 0",
		move:     "{d} = {a}",
		and:      "{d} = {a} & {b}",
		or:       "{d} = {a} | {b}",
		xor:      "{d} = {a} ^ {b}",
		andNot:   "{d} = {b} &^ {a}",
		xorAnd:   "{d} = {a} ^ {b}&{c}",
		pick:     "{d} = {c} ^ {a}&({b}^{c})",
		halves:   "{d} = {a}>>32<<32 | uint64(uint32({b}))",
		fromWest: "{d} = {a}<<1 | {b}>>63",
		fromEast: "{d} = {a}>>1 | {b}<<63",
		load:     "{d} = {place}",
		store:    "{place} = {a}",
		reportBand: "changed |= ({b} | -{b}) >> 63 << y; " +
			"changedWest |= {a} & 1 << y; changedEast |= {a} >> 63 << y",

		beginKernel:  "func {kernel}({params}) {; var {vectors}, lookup uint64; _ = lookup",
		endKernel:    "}",
		loadField:    "{scalar} := item.{field}",
		loadIndex:    "lookup = {place}",
		beginItems:   "for i := range items {; item := &items[i]",
		endItems:     "}",
		beginBands:   "for rows != 0 {; y := uint64(bits.TrailingZeros64(rows)) & 63; rows &= rows - 1",
		endBands:     "}",
		beginDigits:  "for digit := y + {layerWords};digit < depth;digit += {layerWords} {",
		endDigits:    "}",
		beginReport:  "var changed, changedWest, changedEast uint64",
		endReport:    "item.Changed, item.ChangedWest, item.ChangedEast = changed, changedWest, changedEast",
		clearWireRow: "wireRow := 0",
		nextWireRow:  "wireRow++",
	},
}
