package message

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// inspect visits the syntax of the Go files under a folder, tests left out.
func inspect(t *testing.T, folder string, visit func(ast.Node)) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.Inspect(file, func(node ast.Node) bool { visit(node); return true })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// catalogue reads the texts from the source, so that none can be left off a list.
func catalogue(t *testing.T) map[string]Text {
	texts := map[string]Text{}
	inspect(t, ".", func(node ast.Node) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || len(spec.Values) != 1 {
			return
		}
		if literal, ok := spec.Values[0].(*ast.CompositeLit); ok {
			var words [2]string
			for i, element := range literal.Elts {
				words[i], _ = strconv.Unquote(element.(*ast.BasicLit).Value)
			}
			texts[spec.Names[0].Name] = Text{words[0], words[1]}
		}
	})
	if texts["NotDate"] != NotDate {
		t.Fatal("the catalogue was not found in the source")
	}
	return texts
}

// verbs maps the position of each argument to its verb.
func verbs(format string) map[int]string {
	found, position := map[int]string{}, 0
	for _, match := range regexp.MustCompile(`%(?:\[(\d)\])?(.)`).FindAllStringSubmatch(format, -1) {
		if position++; match[1] != "" {
			position, _ = strconv.Atoi(match[1])
		}
		found[position] = match[2]
	}
	return found
}

func TestBothLanguagesHaveEveryText(t *testing.T) {
	for name, text := range catalogue(t) {
		if text.english == "" || !strings.ContainsFunc(text.chinese, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Errorf("%s lacks a language", name)
		}
		if !maps.Equal(verbs(text.english), verbs(text.chinese)) {
			t.Errorf("%s has the verbs %v in English and %v in Chinese", name, verbs(text.english), verbs(text.chinese))
		}
		if strings.HasPrefix(text.english, "`") != strings.HasPrefix(text.chinese, "`") {
			t.Errorf("%s names a flag's value in only one language", name)
		}
	}
}

// Vet cannot follow these formats, so this does its work.
func TestEveryTextIsUsedWithItsArguments(t *testing.T) {
	texts, used := catalogue(t), map[string]bool{}
	entry := func(node ast.Node) string {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && pkg.Name == "message" {
				return selector.Sel.Name
			}
		}
		return ""
	}
	inspect(t, filepath.Join("..", ".."), func(node ast.Node) {
		used[entry(node)] = true
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "With" && entry(method.X) != "" {
			if name := entry(method.X); len(call.Args) != len(verbs(texts[name].english)) {
				t.Errorf("%s is given %d arguments", name, len(call.Args))
			}
		}
	})
	for name := range texts {
		if !used[name] {
			t.Errorf("%s is never used", name)
		}
	}
}

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		env  map[string]string
		want Language
	}{
		{map[string]string{"LANG": "zh_CN.UTF-8"}, Chinese},
		{map[string]string{"LANG": "zh_TW.UTF-8"}, Chinese},
		{map[string]string{"LANG": "de_DE.UTF-8"}, English},
		{map[string]string{"LANG": "en_US", "LC_MESSAGES": "zh_CN"}, Chinese},
		{map[string]string{"LC_MESSAGES": "zh_CN", "LC_ALL": "C"}, English},
		{map[string]string{"LC_ALL": "C", "KEBIAO_LANG": "ZH-Hans"}, Chinese},
	} {
		if got := Detect(func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("%v gives language %d", c.env, got)
		}
	}
}

func TestPhrasesNest(t *testing.T) {
	err := AtLine.With(3, NotOneOf.With("%d", List{"cn", "none"}))
	if got, want := err.In(Chinese), `第3行："%d" 无效，可选：cn、none`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := err.Error(), `line 3: "%d" is not one of cn, none`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !errors.Is(err, AtLine.With(0, nil)) || errors.Is(err, WantValue.With()) {
		t.Error("a phrase is not told by its text")
	}
}
