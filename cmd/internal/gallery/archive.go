package gallery

import (
	"archive/zip"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	// maxSeedBytes is the readers' limit. It is checked here too, before anything is unpacked.
	maxSeedBytes = 256 << 20
	// maxArchiveBytes bounds all the seeds of one archive together.
	maxArchiveBytes = 2 << 30
)

var (
	errSeedTooLarge    = fmt.Errorf("it holds more than %d MiB, the most that a seed may", maxSeedBytes>>20)
	errArchiveTooLarge = fmt.Errorf("it unpacks to more than %d GiB, the most that an archive may; unpack it and give the folder", maxArchiveBytes>>30)
)

// addArchive adds the members of a zip archive. Nothing is unpacked to disk, so a
// member's name is only ever text. The sizes that an archive states can be
// trusted, since package zip fails a member that runs past its own.
func (f *findings) addArchive(path string) {
	archive, err := zip.OpenReader(path)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		f.add(unreadable(path, "", err))
		return
	}
	f.archives = append(f.archives, archive)

	var members []source
	var total int64
	for _, file := range archive.File {
		s := source{path: path, member: file.Name, archive: archive, open: file.Open}
		steps := strings.Split(strings.ReplaceAll(file.Name, `\`, "/"), "/")
		switch {
		case file.Mode().IsDir():
		case !file.Mode().IsRegular() || slices.ContainsFunc(steps, hidden) || s.hasExtension(otherExtensions):
			f.skipped++
		case file.UncompressedSize64 > maxSeedBytes:
			members = append(members, unreadable(path, file.Name, errSeedTooLarge))
		default:
			s.size = int64(file.UncompressedSize64)
			members, total = append(members, s), total+s.size
		}
	}
	if total > maxArchiveBytes {
		members = []source{unreadable(path, "", errArchiveTooLarge)}
	}
	slices.SortStableFunc(members, func(a, b source) int { return strings.Compare(a.member, b.member) })
	for _, s := range members {
		f.add(s)
	}
}
