//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is convertFrom for 16 columns at a time. Each pixel is split into two
// pairs of 16-bit words, red with blue and green with alpha, so that two
// multiply-adds weigh it. The same words, summed over each square of four
// pixels, give the colour planes.

#define LOW_BYTES   Y15
#define LUMA_RB     Y14
#define LUMA_G      Y13
#define TOP_BIAS    Y12
#define BOTTOM_BIAS Y11

// SPLIT loads eight pixels.
#define SPLIT(pixels, rb, ga) \
	VMOVDQU pixels, ga;        \
	VPAND   LOW_BYTES, ga, rb; \
	VPSRLW  $8, ga, ga

#define WEIGH(rb, ga, krb, kg, bias, shift, out) \
	VPMADDWD krb, rb, out;   \
	VPMADDWD kg, ga, Y10;    \
	VPADDD   Y10, out, out;  \
	VPADDD   bias, out, out; \
	VPSRLD   $shift, out, out

// LUMA splits 16 pixels of a row, and stores their brightness.
#define LUMA(pixels, plane, bias, rb0, ga0, rb1, ga1) \
	SPLIT((pixels)(AX*8), rb0, ga0);                               \
	SPLIT(32(pixels)(AX*8), rb1, ga1);                             \
	WEIGH(rb0, ga0, LUMA_RB, LUMA_G, bias, const_point, Y8);       \
	WEIGH(rb1, ga1, LUMA_RB, LUMA_G, bias, const_point, Y9);       \
	VPACKUSDW    Y9, Y8, Y8;                                       \
	VEXTRACTI128 $1, Y8, X9;                                       \
	VPACKUSWB    X9, X8, X8;                                       \
	VPSHUFD      $0xd8, X8, X8;                                    \
	VMOVDQU      X8, (plane)(AX*2)

// SQUARES leaves in top0 the sums of eight squares, in order.
#define SQUARES(top0, top1, bottom0, bottom1) \
	VPADDW  bottom0, top0, top0; \
	VPADDW  bottom1, top1, top1; \
	VPHADDD top1, top0, top0;    \
	VPERMQ  $0xd8, top0, top0

#define CHROMA(k, out) \
	VPBROADCASTD (k+weight_r)(BX), Y4; \
	VPBROADCASTD (k+weight_g)(BX), Y5; \
	WEIGH(Y0, Y1, Y4, Y5, (DX), (const_point+2), out)

// func convertAVX2(p *rowPair, k *weights, columns int)
TEXT ·convertAVX2(SB), NOSPLIT, $0-24
	MOVQ p+0(FP), DX
	MOVQ k+8(FP), BX
	MOVQ columns+16(FP), CX
	MOVQ rowPair_top(DX), SI
	MOVQ rowPair_bottom(DX), DI
	MOVQ rowPair_yTop(DX), R8
	MOVQ rowPair_yBottom(DX), R9
	MOVQ rowPair_cb(DX), R10
	MOVQ rowPair_cr(DX), R11
	MOVQ rowPair_topBias(DX), R12
	MOVQ rowPair_bottomBias(DX), R13
	MOVQ rowPair_chromaBias(DX), DX

	VMOVDQU      (R12), TOP_BIAS
	VMOVDQU      (R13), BOTTOM_BIAS
	VPCMPEQW     LOW_BYTES, LOW_BYTES, LOW_BYTES
	VPSRLW       $8, LOW_BYTES, LOW_BYTES
	VPBROADCASTD (weights_y+weight_r)(BX), LUMA_RB
	VPBROADCASTD (weights_y+weight_g)(BX), LUMA_G

	// AX counts squares, which are two columns wide.
	SHRQ $1, CX
	XORQ AX, AX

next:
	LUMA(SI, R8, TOP_BIAS, Y0, Y1, Y2, Y3)
	LUMA(DI, R9, BOTTOM_BIAS, Y4, Y5, Y6, Y7)
	SQUARES(Y0, Y2, Y4, Y6)
	SQUARES(Y1, Y3, Y5, Y7)
	CHROMA(weights_cb, Y8)
	CHROMA(weights_cr, Y9)
	VPACKUSDW    Y9, Y8, Y8
	VEXTRACTI128 $1, Y8, X9
	VPACKUSWB    X9, X8, X8
	VPSHUFD      $0xd8, X8, X8
	VMOVQ        X8, (R10)(AX*1)
	VPEXTRQ      $1, X8, (R11)(AX*1)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          next
	VZEROUPPER
	RET
