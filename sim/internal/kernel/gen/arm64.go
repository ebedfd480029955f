package main

import "fmt"

// neon names a vector register by its number, since loads and stores call it F and
// other instructions V. It works in R16, R17 and V31, and keeps these:
//
//	V22 to V24  the three sets of rows that are reported, half of each in each lane
//	V25         the bit of each row of the band
//	V26         zero in the first lane, and all ones in the second
//	V27 to V30  the lowest bit of each row, its highest, its low half, and zero
var neon = target{
	name: "NEON", file: "neon_arm64.s", header: assemblyHeader,
	lanes: 2, vectors: numbered("", 22), scalars: numbered("R", 16), working: "R16",
	address: func(p place) string {
		if p.index == noIndex {
			return fmt.Sprintf("%d({base})", 8*p.offset)
		}
		return fmt.Sprintf("%d(R16)", 8*p.offset)
	},
	templates: map[op]string{
		zero:     "VMOV V30.B16, V{d}.B16",
		move:     "VMOV V{a}.B16, V{d}.B16",
		and:      "VAND V{b}.B16, V{a}.B16, V{d}.B16",
		or:       "VORR V{b}.B16, V{a}.B16, V{d}.B16",
		xor:      "VEOR V{b}.B16, V{a}.B16, V{d}.B16",
		andNot:   "VMOV V{b}.B16, V{d}.B16; VBIT V{a}.B16, V30.B16, V{d}.B16",
		xorAnd:   "VAND V{c}.B16, V{b}.B16, V{d}.B16; VEOR V{a}.B16, V{d}.B16, V{d}.B16",
		pick:     "VMOV V{a}.B16, V{d}.B16; VBSL V{c}.B16, V{b}.B16, V{d}.B16",
		halves:   "VMOV V{a}.B16, V{d}.B16; VBIT V29.B16, V{b}.B16, V{d}.B16",
		fromWest: "VUSHR $63, V{b}.D2, V{d}.D2; VSLI $1, V{a}.D2, V{d}.D2",
		fromEast: "VSHL $63, V{b}.D2, V{d}.D2; VSRI $1, V{a}.D2, V{d}.D2",
		load:     "FMOVQ {place}, F{d}",
		store:    "FMOVQ F{a}, {place}",
		index:    "ADD {index}<<3, {base}, R16",
		reportBand: "MOVD $1, R16; LSL {y}, R16; VDUP R16, V25.D2; VAND V26.B16, V25.B16, V31.B16; VADD V31.D2, V25.D2, V25.D2; " +
			"VCMTST V{b}.D2, V{b}.D2, V31.D2; VBIT V25.B16, V31.B16, V22.B16; " +
			"VCMTST V27.D2, V{a}.D2, V31.D2; VBIT V25.B16, V31.B16, V23.B16; " +
			"VCMTST V28.D2, V{a}.D2, V31.D2; VBIT V25.B16, V31.B16, V24.B16",

		beginKernel: "// func {kernel}({params}); TEXT ·{kernel}(SB), NOSPLIT, $0-{paramsSize}; " +
			"VEOR V30.B16, V30.B16, V30.B16; VCMEQ V30.D2, V30.D2, V31.D2; VEXT $8, V31.B16, V30.B16, V26.B16; " +
			"VUSHR $63, V31.D2, V27.D2; VSHL $63, V31.D2, V28.D2; VUSHR $32, V31.D2, V29.D2",
		endKernel:    "RET",
		loadParam:    "MOVD {param}(FP), {scalar}",
		loadField:    "MOVD {fieldOffset}({item}), {scalar}",
		loadIndex:    "MOVD {place}, {lookup}",
		beginItems:   "MOVD items_base+0(FP), {item}; MOVD items_len+8(FP), {left}; {loop}:",
		endItems:     "ADD ${itemSize}, {item}; SUB $1, {left}; CBNZ {left}, {loop}",
		beginBands:   "{loop}:; ORR $(1<<{lastBand}), {rows}, {y}; RBIT {y}, {y}; CLZ {y}, {y}; MOVD ${laneMask}, R16; LSL {y}, R16; BIC R16, {rows}",
		endBands:     "CBNZ {rows}, {loop}",
		beginDigits:  "MOVD depth+40(FP), R17; ADD ${layerWords}, {y}, {digit}; {loop}:",
		endDigits:    "ADD ${layerWords}, {digit}; CMP R17, {digit}; BLO {loop}",
		beginReport:  "VMOV V30.B16, V22.B16; VMOV V30.B16, V23.B16; VMOV V30.B16, V24.B16",
		endReport:    joinLanes("V22", "Changed") + "; " + joinLanes("V23", "ChangedWest") + "; " + joinLanes("V24", "ChangedEast"),
		clearWireRow: "MOVD $0, {wireRow}",
		nextWireRow:  "ADD ${lanes}, {wireRow}",
	},
}

// joinLanes stores the sum of a vector's lanes in a field of the task.
func joinLanes(vector, field string) string {
	return fmt.Sprintf("VADDP %[1]s.D2, %[1]s.D2, V31.D2; FMOVD F31, {%[2]s}({item})", vector, field)
}
