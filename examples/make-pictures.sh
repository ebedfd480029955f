#!/bin/sh
# Remakes the pictures in the README and the docs. It needs Go, ffmpeg, Chromium and the Noto fonts.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/lifegif" ./cmd/lifegif
PATH=$work:$PATH
out=$PWD/examples/pictures
mkdir -p "$out"

# Writes a paletted PNG, which is a fraction of the size.
small_png() {
	ffmpeg -v error -y -i "$1" -frames:v 1 \
		-lavfi "$2,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none" "$3"
}

lifegif --text lifegif --assemble -o "$out/title.gif"
lifegif examples/seed.csv -n 140 --cell 8 -o "$out/seed.gif"
lifegif glider --explain --cell 68 -o "$out/explain.svg"
lifegif glider --strip 5 --palette paper -o "$out/strip.svg"
lifegif palettes -o "$out/palettes.png"

lifegif gosper-gun --look stack --size 300x400 -o "$out/stack.gif"
lifegif galaxy --look liquid --size 400x400 -o "$out/liquid.gif"
n=0
for words in 'acorn --at 8' 'gosper-gun --at 1 --palette ocean' 'glider --at 1 --palette sakura' '--seed 3 --at 7 --palette neon'; do
	# shellcheck disable=SC2086 # they are several words
	lifegif $words --look stack --for reels --size 240x426 -o "$work/looks$((n += 1)).png"
done
for words in '--seed 3 --at 3' 'pulsar --at 0.1 --palette ocean' 'glider --at 0 --palette sakura' 'gosper-gun --at 1 --palette neon'; do
	# shellcheck disable=SC2086
	lifegif $words --look liquid --for reels --size 240x240 -o "$work/looks$((n += 1)).png"
done
ffmpeg -v error -y -t 0.16 -i "$work/looks%d.png" -start_number 5 -i "$work/looks%d.png" -frames:v 1 \
	-lavfi '[0]tile=4x1[a];[1]tile=4x1[b];[a][b]vstack,format=rgb24' "$out/looks.png"

lifegif acorn --for reels --duration 15s --caption "Seven cells" -o "$work/acorn.mp4"
small_png "$work/acorn.mp4" 'select=not(mod(n\,149)),scale=216:-1:flags=area,tile=4x1:padding=6:color=gray' "$out/reels.png"

lifegif --text "HAPPY BIRTHDAY" --assemble --for reels -o "$work/birthday.mp4"
small_png "$work/birthday.mp4" 'select=not(mod(n-30\,80)),scale=216:-1:flags=area,tile=4x1:padding=6:color=gray' "$out/assemble-words.png"
lifegif examples/logo.svg --assemble --dots 400 --color-by origin --glow 0.6 --duration 8s -o "$work/logo.mp4"
small_png "$work/logo.mp4" 'select=not(mod(n-35\,65)),scale=216:-1:flags=area,tile=4x1:padding=6:color=gray' "$out/assemble-logo.png"

# The five pieces of docs/recipes.md, with a tone for their song.
ffmpeg -v error -y -f lavfi -i sine=duration=1 "$work/song.wav"
n=0
sed -n '/^## Five/,/^## Clips/s/^lifegif \(.*\) -o .*/\1/p' docs/recipes.md | sed "s|song.wav|$work/&|" | while read -r piece; do
	eval "lifegif $piece --size 360x640 -o $work/piece.mp4" </dev/null
	ffmpeg -v error -nostdin -y -sseof -0.1 -i "$work/piece.mp4" -frames:v 1 "$work/piece$((n += 1)).png"
done
small_png "$work/piece%d.png" 'scale=180:-1:flags=area,format=rgb24,tile=5x1:padding=6:color=gray' "$out/pieces.png"

n=0
for words in 'Happy birthday 🎉' 'عيد ميلاد سعيد' 'जन्मदिन मुबारक' '生日快乐' 'สุขสันต์วันเกิด' 'Chúc mừng sinh nhật'; do
	lifegif pulsar --size 300x240 --glow 0.5 --caption "$words" -o "$work/words$((n += 1)).png"
done
small_png "$work/words%d.png" 'format=rgb24,tile=3x2:padding=6:color=gray' "$out/words.png"

n=0
for look in '' '--glow 0.6' '--glow 0.6 --color-by time' '--glow 0.6 --color-by origin'; do
	# shellcheck disable=SC2086 # a look is several words
	lifegif gosper-gun --view=-3,-4,44,26 --cell 10 -n 150 --on-cycle continue --shades 16 --at 7s $look -o "$work/look$((n += 1)).png"
done
ffmpeg -v error -y -i "$work/look1.png" -i "$work/look2.png" -i "$work/look3.png" -i "$work/look4.png" \
	-lavfi 'xstack=grid=2x2,format=rgb24' "$out/light.png"

# The film that docs/films.md grows.
sed -n '/^```toml/,/^```$/{/^```/!p;}' docs/films.md >"$work/lesson.toml"
for at in 2 5 11 18; do
	lifegif film "$work/lesson.toml" --at $at -o "$work/lesson-$at.png"
done
small_png "$work/lesson-2.png" 'scale=560:-1:flags=area' "$out/film-words.png"
ffmpeg -v error -i "$work/lesson-5.png" -i "$work/lesson-11.png" -lavfi '[0]pad=iw+12:color=gray[a];[a][1]hstack' "$work/boxes.png"
small_png "$work/boxes.png" 'scale=900:-1:flags=area' "$out/film-boxes.png"
small_png "$work/lesson-18.png" 'scale=640:-1:flags=area' "$out/film-panels.png"

lifegif gallery examples/patterns -o "$work/site"
sandbox=
[ "$(id -u)" -ne 0 ] || sandbox=--no-sandbox
chromium --headless $sandbox --disable-gpu --hide-scrollbars --no-first-run \
	--disable-quic --disable-background-networking --disable-component-update --disable-sync \
	--user-data-dir="$work/browser" --blink-settings=preferredColorScheme=0 --force-prefers-reduced-motion --virtual-time-budget=3000 \
	--window-size=1600,1130 --screenshot="$work/gallery.png" "file://$work/site/index.html" 2>/dev/null
small_png "$work/gallery.png" 'scale=900:-1:flags=lanczos' "$out/gallery.png"

LIFEGIF_SCREENSHOTS=$work go test -count=1 ./cmd/internal/studio -run TestAFirstClip >/dev/null
small_png "$work/opening.png" 'scale=1120:-1:flags=lanczos' "$out/studio.png"
