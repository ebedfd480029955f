package encode

import (
	"os"
	"os/exec"
	"testing"
)

// stbDecoder writes the RGBA pixels of every frame of the GIF on its standard input.
const stbDecoder = `
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_GIF
#include <stb/stb_image.h>

int main(void) {
	static stbi_uc file[1 << 26];
	int size = fread(file, 1, sizeof file, stdin), *delays, w, h, frames, depth;
	stbi_uc *pixels = stbi_load_gif_from_memory(file, size, &delays, &w, &h, &frames, &depth, 4);
	if (!pixels) {
		fputs(stbi_failure_reason(), stderr);
		return 1;
	}
	return fwrite(pixels, 4 * w * h, frames, stdout) != frames;
}
`

// stb_image is stricter than other decoders about how long a full LZW table is kept.
func TestGIFOpensInStbImage(t *testing.T) {
	slow(t)
	decoder := tempPath(t, "stb")
	if err := exec.Command(need(t, "cc"), "-E", "-include", "stb/stb_image.h", "-xc", os.DevNull).Run(); err != nil && os.Getenv("CI") == "" {
		t.Skip("stb/stb_image.h is not installed")
	}
	output(t, []byte(stbDecoder), "cc", "-xc", "-", "-o", decoder, "-lm")

	fine, large := soupTrails, soupMono
	fine.cell, fine.w, fine.h = 1, 600, 600
	large.w, large.h = 700, 500 // more runs than the compressor takes at once
	for _, l := range []workload{soupMono, soupTrails, gun, hd, fine, large} {
		l.frames = 3
		frames := l.draw()
		for _, o := range []Options{{}, {Thorough: true}} {
			samePixels(t, output(t, encoded(t, o, steady(frames, 15)), decoder), rgba(frames...))
		}
	}
}
