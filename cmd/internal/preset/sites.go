package preset

import (
	"image"
	"time"

	"github.com/lifegif/lifegif/encode"
)

// docs/sites.md gives the source of each limit.
var (
	// phone is a full-screen upright video. The apps lay their tabs over the top,
	// the post's text over the foot, and buttons down the right.
	phone = Spec{
		Size: image.Pt(1080, 1920), SoupCell: 12, LabelArea: image.Rect(130, 270, 950, 1260),
		MinRate: 23, MaxRate: 60, MinLength: 3 * time.Second, MaxBitRate: 25e6,
	}
	wide   = Spec{Size: image.Pt(1920, 1080), SoupCell: 12}
	small  = Spec{Size: image.Pt(1280, 720), SoupCell: 10}
	square = Spec{Size: image.Pt(1080, 1080), SoupCell: 12}
	emoji  = Spec{Size: image.Pt(128, 128), SoupCell: 4, MinAspect: 1, MaxAspect: 1, DefaultFrames: 180}

	// Some TikTok accounts may post longer videos.
	tiktok   = phone.lasting(3*time.Minute).upTo(4e9).sides(360, 4096)
	mastodon = Spec{Size: small.Size, SoupCell: small.SoupCell, MaxArea: 3840 * 2160, MaxRate: 120, MaxBytes: 99e6}
)

func (s Spec) upTo(bytes int64) Spec {
	s.MaxBytes = bytes
	return s
}

func (s Spec) lasting(most time.Duration) Spec {
	s.MaxLength = most
	return s
}

func (s Spec) sides(least, most int) Spec {
	s.MinSide, s.MaxSize = least, image.Pt(most, most)
	return s
}

func (s Spec) across(most int) Spec {
	s.MaxWidth = most
	return s
}

func (s Spec) frames(most int) Spec {
	s.MaxFrames = most
	return s
}

type specs = map[encode.Format]Spec

var presets = []Preset{
	{"reels", encode.MP4, specs{encode.MP4: phone.lasting(15 * time.Minute).upTo(300e6).across(1920)}},
	{"tiktok", encode.MP4, specs{encode.MP4: tiktok, encode.WebM: tiktok}},
	{"shorts", encode.MP4, specs{encode.MP4: phone.lasting(3 * time.Minute)}},
	{"instagram", encode.MP4, specs{encode.MP4: {
		Size: image.Pt(1080, 1350), SoupCell: 10, MaxWidth: 1920, MinAspect: 4.0 / 5, MaxAspect: 16.0 / 9,
		MinRate: 23, MaxRate: 60, MinLength: 3 * time.Second, MaxLength: time.Minute, MaxBytes: 100e6, MaxBitRate: 25e6,
	}}},
	{"youtube", encode.MP4, specs{encode.MP4: wide, encode.WebM: wide}},
	{"x", encode.MP4, specs{
		encode.MP4: {
			Size: small.Size, SoupCell: small.SoupCell, MinSide: 32, MinAspect: 1.0 / 3, MaxAspect: 3,
			MaxRate: 60, MinLength: time.Second / 2, MaxLength: 20 * time.Minute, MaxBytes: 512e6,
		},
		encode.GIF: {MaxSize: image.Pt(1280, 1080), MaxFrames: 350, MaxPixels: 300e6, MaxBytes: 15e6},
		encode.PNG: {MaxBytes: 5e6},
	}},
	{"bluesky", encode.MP4, specs{encode.MP4: square.lasting(10 * time.Minute).upTo(300e6)}},
	{"mastodon", encode.MP4, specs{
		encode.MP4: mastodon, encode.WebM: mastodon,
		encode.GIF: {MaxArea: 1280 * 720, MaxBytes: 16e6},
	}},
	{"discord", encode.GIF, specs{
		encode.GIF: {MaxBytes: 10 << 20}, encode.WebP: {MaxBytes: 10 << 20}, encode.PNG: {MaxBytes: 10 << 20},
		encode.MP4: small.upTo(10 << 20), encode.WebM: small.upTo(10 << 20),
	}},
	{"github", encode.GIF, specs{
		encode.GIF: {MaxBytes: 10e6}, encode.PNG: {MaxBytes: 10e6},
		encode.MP4: small.upTo(10e6), encode.WebM: small.upTo(10e6),
	}},
	{"slack-emoji", encode.GIF, specs{encode.GIF: emoji.upTo(128e3).frames(50), encode.PNG: emoji.upTo(128e3)}},
	{"discord-emoji", encode.GIF, specs{
		encode.GIF: emoji.upTo(256 << 10), encode.WebP: emoji.upTo(256 << 10), encode.PNG: emoji.upTo(256 << 10),
	}},
}
