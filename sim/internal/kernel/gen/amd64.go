package main

import (
	"fmt"
	"maps"
	"strings"

	"github.com/lifegif/lifegif/sim/internal/kernel/layout"
)

// avx2 keeps zero in Y15, and works in Y14.
var avx2 = amd64("AVX2", 4, numbered("Y", 14), []op{and, or, xor, andNot, xorAnd, halves}, map[op]string{
	zero:     "VPXOR {d}, {d}, {d}",
	move:     "VMOVDQA {a}, {d}",
	and:      "VPAND {b}, {a}, {d}",
	or:       "VPOR {b}, {a}, {d}",
	xor:      "VPXOR {b}, {a}, {d}",
	andNot:   "VPANDN {b}, {a}, {d}",
	xorAnd:   "VPAND {c}, {b}, {d}; VPXOR {a}, {d}, {d}",
	pick:     "VPXOR {c}, {b}, {d}; VPAND {a}, {d}, {d}; VPXOR {c}, {d}, {d}",
	halves:   "VPBLENDD $0x55, {b}, {a}, {d}",
	fromWest: "VPADDQ {a}, {a}, {d}; VPSRLQ $63, {b}, Y14; VPOR Y14, {d}, {d}",
	fromEast: "VPSRLQ $1, {a}, {d}; VPSLLQ $63, {b}, Y14; VPOR Y14, {d}, {d}",
	load:     "VMOVDQU {place}, {d}",
	store:    "VMOVDQU {a}, {place}",
	reportBand: "VPCMPEQQ Y15, {b}, Y14; VMOVMSKPD Y14, AX; XORL $15, AX; " + note("changed") +
		"; VPSLLQ $63, {a}, Y14; VMOVMSKPD Y14, AX; " + note("changedWest") +
		"; VMOVMSKPD {a}, AX; " + note("changedEast"),
})

// avx512 works in Z14, and so leaves Z15 as zero. The constant of VPTERNLOGQ is a
// truth table, indexed by its operands from last to first.
var avx512 = amd64("AVX512", 8, numbered("Z", 14), []op{and, or, xor, andNot, xorAnd, pick, halves}, map[op]string{
	zero:     "VPXORQ {d}, {d}, {d}",
	move:     "VMOVDQA64 {a}, {d}",
	and:      "VPANDQ {b}, {a}, {d}",
	or:       "VPORQ {b}, {a}, {d}",
	xor:      "VPXORQ {b}, {a}, {d}",
	andNot:   "VPANDNQ {b}, {a}, {d}",
	xorAnd:   "VMOVDQA64 {a}, {d}; VPTERNLOGQ $0x78, {c}, {b}, {d}",
	pick:     "VMOVDQA64 {a}, {d}; VPTERNLOGQ $0xca, {c}, {b}, {d}",
	halves:   "VPBLENDMD {b}, {a}, K2, {d}",
	fromWest: "VPSHLDQ $1, {b}, {a}, {d}",
	fromEast: "VPSHRDQ $1, {b}, {a}, {d}",
	load:     "VMOVDQU64 {place}, {d}",
	store:    "VMOVDQU64 {a}, {place}",
	reportBand: "VPTESTMQ {b}, {b}, K1; KMOVW K1, AX; " + note("changed") +
		"; VPSLLQ $63, {a}, Z14; VPMOVQ2M Z14, K1; KMOVW K1, AX; " + note("changedWest") +
		"; VPMOVQ2M {a}, K1; KMOVW K1, AX; " + note("changedEast"),
	beginKernel: amd64Entry + "; MOVL $0x5555, AX; KMOVW AX, K2",
})

// note adds the band's rows that AX marks to a set of rows.
func note(set string) string { return "SHLXQ {y}, AX, AX; ORQ AX, {" + set + "}" }

// prefetchLayer fetches each cache line of a layer of the Later task.
func prefetchLayer(field string) string {
	const lineBytes = 64
	text := "MOVQ {Later}({item}), AX; MOVQ {" + field + "}(AX), AX; "
	for at := 0; at < 8*len(layout.Layer{}); at += lineBytes {
		text += fmt.Sprintf("PREFETCHT0 %d(AX); ", at)
	}
	return text
}

const amd64Entry = "// func {kernel}({params}); TEXT ·{kernel}(SB), NOSPLIT, $0-{paramsSize}"

// amd64 adds the scalar ops, which work in AX and need BMI1 and BMI2.
func amd64(name string, lanes int, vectors []string, folds []op, vectorOps map[op]string) target {
	templates := map[op]string{
		beginKernel: amd64Entry + "; VPXOR Y15, Y15, Y15",
		endKernel:   "VZEROUPPER; RET",
		loadParam:   "MOVQ {param}(FP), {scalar}",
		loadField:   "MOVQ {fieldOffset}({item}), {scalar}",
		loadIndex:   "MOVQ {place}, {lookup}",
		beginItems:  "MOVQ items_base+0(FP), {item}; {loop}:",
		endItems:    "ADDQ ${itemSize}, {item}; DECQ items_len+8(FP); JNZ {loop}",
		beginBands: "{loop}:; MOVQ {rows}, {y}; BTSQ ${lastBand}, {y}; TZCNTQ {y}, {y}; " +
			"MOVL ${laneMask}, AX; SHLXQ {y}, AX, AX; ANDNQ {rows}, AX, {rows}",
		endBands:     "TESTQ {rows}, {rows}; JNZ {loop}",
		beginDigits:  "LEAQ {layerWords}({y}), {digit}; {loop}:",
		endDigits:    "ADDQ ${layerWords}, {digit}; CMPQ {digit}, depth+40(FP); JB {loop}",
		prefetch:     "CMPQ {Later}({item}), $0; JEQ fetched; " + prefetchLayer("Src") + prefetchLayer("Dst") + "fetched:",
		beginReport:  "XORL {changed}, {changed}; XORL {changedWest}, {changedWest}; XORL {changedEast}, {changedEast}",
		endReport:    "MOVQ {changed}, {Changed}({item}); MOVQ {changedWest}, {ChangedWest}({item}); MOVQ {changedEast}, {ChangedEast}({item})",
		clearWireRow: "XORL {wireRow}, {wireRow}",
		nextWireRow:  "ADDQ ${lanes}, {wireRow}",
	}
	maps.Copy(templates, vectorOps)
	return target{
		name: name, file: strings.ToLower(name) + "_amd64.s", header: assemblyHeader,
		lanes: lanes, vectors: vectors, folds: folds, templates: templates,
		working: "AX", scalars: strings.Fields("BX CX DX SI DI R8 R9 R10 R11 R12 R13 R14 R15"),
		address: func(p place) string {
			if p.index == noIndex {
				return fmt.Sprintf("%d({base})", 8*p.offset)
			}
			return fmt.Sprintf("%d({base})({index}*8)", 8*p.offset)
		},
	}
}
