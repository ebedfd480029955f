// Package studio serves one local web page that edits a request.
//
// The page holds the work, as settings and a drawing, and sends it with every call.
// The server keeps only the files that the user handed it, and the last export.
// Every picture on the page, but for the grid that one draws on, comes from package clip.
package studio

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/lifegif/lifegif/cmd/internal/request"
)

//go:embed page
var embedded embed.FS

// Studio is a server that is listening.
type Studio struct {
	listener net.Listener
	token    string
	folder   string // temporary: it holds the files and the exports
	files    *files
	exports  exports
	opening  request.Request
}

// Listen opens a studio on a request, if its seed can be loaded. Port 0 takes any that is free.
func Listen(ctx context.Context, r request.Request, port int) (*Studio, error) {
	folder, err := os.MkdirTemp("", "lifegif-studio-")
	if err != nil {
		return nil, err
	}
	s := &Studio{token: rand.Text(), folder: folder}
	// Ctrl-C may find us stuck reading a pipe.
	defer context.AfterFunc(ctx, func() { _ = os.RemoveAll(folder) })()
	if err := s.open(ctx, r, port); err != nil {
		_ = os.RemoveAll(folder)
		return nil, err
	}
	return s, nil
}

func (s *Studio) open(ctx context.Context, r request.Request, port int) (err error) {
	s.files = &files{folder: filepath.Join(s.folder, "files"), named: map[string]bool{}, piped: map[string]upload{}, sizes: map[string]int64{}}
	if err := os.Mkdir(s.files.folder, 0o700); err != nil {
		return err
	}
	if s.opening, err = s.files.adopt(r); err != nil {
		return err
	}
	if r, err = s.files.locate(s.opening, s.files.piped); err != nil {
		return err
	}
	if _, err := r.Prepare(ctx); err != nil {
		return err
	}
	if err := checkSound(ctx, r); err != nil {
		return err
	}
	if s.listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	return nil
}

// Address returns the page's address, which holds the token.
func (s *Studio) Address() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// Serve answers the page until ctx ends, and then removes the studio's files.
func (s *Studio) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: s.guard(s.routes()), ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// Work has been cancelled, and gets a moment to stop ffmpeg. A browser's spare connections would wait for longer.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 500*time.Millisecond)
	defer cancel()
	_ = server.Shutdown(grace)
	return errors.Join(err, server.Close(), os.RemoveAll(s.folder))
}

func (s *Studio) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // the path is well formed
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /setup", s.setup)
	mux.HandleFunc("GET /patterns/{name}", patternPicture)
	mux.HandleFunc("GET /palettes/{name}", palettePicture)
	mux.HandleFunc("GET /looks/{name}", lookPicture)
	mux.HandleFunc("PUT /files/{name}", s.files.upload)
	mux.HandleFunc("GET /files/{address...}", s.files.download)
	mux.HandleFunc("GET /exports/{id}", s.exports.download)
	mux.Handle("POST /preview", s.answer(s.preview))
	mux.Handle("POST /still", s.answer(s.still))
	mux.Handle("POST /sketch", s.answer(sketch))
	mux.Handle("POST /roll", s.answer(roll))
	mux.Handle("POST /sound", s.answer(s.sound))
	mux.Handle("POST /cells", s.answer(s.cells))
	mux.Handle("POST /check", s.answer(s.check))
	mux.Handle("POST /export", s.answer(s.export))
	mux.Handle("POST /rle", s.answer(s.rle))
	mux.Handle("POST /film", s.answer(s.film))
	return mux
}
