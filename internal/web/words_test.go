package web

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/message"
)

func scripts(t *testing.T) string {
	var all strings.Builder
	err := fs.WalkDir(page, ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".js") {
			text, _ := page.ReadFile(path)
			all.Write(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestTheScriptsAndTheCatalogueHaveTheSameWords(t *testing.T) {
	texts, used := message.PageTexts(), map[string]bool{}
	verbs := func(text string) []string { return regexp.MustCompile(`%.`).FindAllString(text, -1) }
	for _, use := range regexp.MustCompile(`\bt\(\s*"(\w+)"(,?)`).FindAllStringSubmatch(scripts(t), -1) {
		text, known := texts[use[1]]
		if used[use[1]] = true; !known || (use[2] == "") != (verbs(text.In(message.Chinese)) == nil) {
			t.Errorf("%s is missing, or does not fit its arguments", use[1])
		}
	}
	for key, text := range texts {
		if !used[key] {
			t.Errorf("%s is never used", key)
		}
		for form := range strings.SplitSeq(text.In(message.English), "|") {
			if form == "" || text.In(message.Chinese) == "" || !slices.Equal(verbs(form), verbs(text.In(message.Chinese))) {
				t.Errorf("%s differs between the languages", key)
			}
		}
	}
}

func TestEachFormatSaysWhereItIsUsed(t *testing.T) {
	for _, format := range export.Formats() {
		if _, _, known := message.PageFormat(format.Name); !known {
			t.Errorf("add %s to message.PageFormat", format.Name)
		}
	}
}
