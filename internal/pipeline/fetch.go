package pipeline

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"kebiao/ingest"
	"kebiao/internal/message"
)

// The bounds on a download, beside that on the size of any file.
const (
	downloadTime = time.Minute
	maxRedirects = 5
)

// A DownloadError is the failure to get an address. It never holds the address, which may have a secret in it.
type DownloadError struct{ Err error }

func (e *DownloadError) Error() string { return "downloading: " + e.Err.Error() }

func (e *DownloadError) Unwrap() error { return e.Err }

// A fetchedFile is an input that can be had only once. It is zero for any other argument.
type fetchedFile struct {
	shown, name, path string
	content           *io.SectionReader
	err               error
}

// IsAddress reports whether an argument is to be downloaded.
func IsAddress(arg string) bool {
	scheme, _, found := strings.Cut(arg, "://")
	return found && slices.Contains([]string{"http", "https", "webcal"}, strings.ToLower(scheme))
}

func (f *Finder) fetch(arg string) (file fetchedFile) {
	var in Input
	switch {
	case arg == StdinName:
		file.shown = arg
		in, file.err = NewInput("", f.Stdin())
	case IsAddress(arg):
		file.shown = withoutSecrets(arg)
		// The query tells two downloads apart, but must not reach a file's name.
		file.path = strings.TrimSuffix(file.shown, hiddenQuery) + "#" + checksum([]byte(arg))
		in, file.err = download(arg, downloadTime)
	default:
		return file
	}
	if file.err == nil {
		file.name, file.content = in.Name, f.Shelf.Put(in.Data)
	}
	return file
}

func (f *Finder) unpackFetched(file fetchedFile) []*Item {
	if file.err != nil {
		return []*Item{failedItem(file.shown, file.err)}
	}
	item := &Item{Name: file.shown, path: file.path, open: func() (Input, error) {
		data, err := Take(file.content)
		return Input{Name: file.name, Path: file.path, Data: data}, err
	}}
	if items, isArchive := f.unpackContent(item, file.content); isArchive {
		return items
	}
	return []*Item{item}
}

const hiddenQuery = "?..."

// withoutSecrets drops the parts of an address that may hold a password or a session, since reports get passed on.
func withoutSecrets(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	rest, _, _ = strings.Cut(rest, "#")
	mark := ""
	if at := strings.IndexAny(rest, "?;"); at >= 0 {
		rest, mark = rest[:at], hiddenQuery
	}
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + rest[strings.LastIndex(host, "@")+1:] + mark
}

func download(address string, limit time.Duration) (Input, error) {
	target, err := url.Parse(address)
	if err != nil || target.Host == "" {
		return Input{}, &DownloadError{message.BadAddress.With()}
	}
	if target.Scheme == "webcal" {
		target.Scheme = "https"
	}
	client := http.Client{Timeout: limit, CheckRedirect: checkRedirect}
	response, err := client.Get(target.String())
	if err != nil {
		return Input{}, downloadError(err, limit)
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return Input{}, &DownloadError{message.ServerAnswered.With(response.StatusCode, http.StatusText(response.StatusCode))}
	case response.ContentLength > ingest.MaxFileBytes:
		return Input{}, fileTooLarge()
	}
	in, err := NewInput(downloadName(response), response.Body)
	if err != nil && !errors.Is(err, ingest.ErrTooLarge) {
		err = downloadError(err, limit)
	}
	return in, err
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	switch {
	case len(earlier) > maxRedirects:
		return message.TooManyRedirects.With(maxRedirects)
	case next.URL.Scheme != "https" && earlier[len(earlier)-1].URL.Scheme == "https":
		return message.InsecureRedirect.With()
	}
	next.Header.Del("Referer")
	return nil
}

func downloadError(err error, limit time.Duration) error {
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		return &DownloadError{message.DownloadTooSlow.With(int(limit.Seconds()))}
	}
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return &DownloadError{err}
}

// downloadName takes the name that the server offers, or else the end of the address.
func downloadName(response *http.Response) string {
	// Schools' servers send the name in GBK, without quotes, or escaped as in an address.
	disposition := utf8OrGBK(response.Header.Get("Content-Disposition"))
	_, parameters, _ := mime.ParseMediaType(disposition)
	_, unquoted, _ := strings.Cut(disposition, "filename=")
	unquoted, _, _ = strings.Cut(unquoted, ";")
	name := cmp.Or(parameters["filename"], strings.Trim(unquoted, `" `))
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if name == "" {
		name, _, _ = strings.Cut(response.Request.URL.Path, ";")
	}
	name = utf8OrGBK(name)
	return name[strings.LastIndexAny(name, `/\`)+1:]
}
