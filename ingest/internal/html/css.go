package html

import (
	"cmp"
	"slices"
	"strings"
)

// declarations hold the strongest value of each property that matters here.
type declarations []declaration

type declaration struct {
	name, value string
	important   bool
}

func (d declarations) get(name, fallback string) string {
	for _, each := range d {
		if each.name == name {
			return each.value
		}
	}
	return fallback
}

// with applies later declarations.
func (d declarations) with(later ...declaration) declarations {
	for _, next := range later {
		if at := slices.IndexFunc(d, func(each declaration) bool { return each.name == next.name }); at < 0 {
			d = append(d, next)
		} else if next.important || !d[at].important {
			d[at] = next
		}
	}
	return d
}

func parseDeclarations(text string) declarations {
	var all declarations
	for item := range strings.SplitSeq(strings.ToLower(text), ";") {
		name, value, _ := strings.Cut(item, ":")
		value, _, important := strings.Cut(value, "!")
		switch name = strings.TrimSpace(name); name {
		case "text-decoration-line":
			name = "text-decoration"
		case "display", "visibility", "font-weight", "font-size", "text-decoration", "white-space", "mso-ignore",
			"margin-top", "top", "left", "width", "height", "flex-direction", "grid-template-columns", "grid-auto-flow",
			"grid-area", "grid-row", "grid-column", "grid-row-start", "grid-row-end", "grid-column-start", "grid-column-end":
		default:
			continue
		}
		all = all.with(declaration{name, strings.TrimSpace(value), important})
	}
	return all
}

// A compound is one step of a selector, such as td.busy.
type compound struct {
	tag, id string
	classes []string
	// direct is set if the step before must match the parent.
	direct bool
}

type rule struct {
	selector           []compound
	specificity, order int
	declarations       declarations
}

// A ruleSet files each rule under the id, class or tag that its subject needs.
type ruleSet struct {
	byKey map[string][]*rule
	count int
}

var (
	cssComment = pattern(`(?s)/\*.*?\*/`)
	// scopeMark is the attribute by which Vue and Angular confine a component's
	// rules to it.
	scopeMark    = pattern(`\[(data-v-|_ngcontent-)[\w-]+\]`)
	compoundPart = pattern(`[.#]?[^.#]+`)
)

// onScreen reports whether a media query holds on a wide screen.
func onScreen(media string) bool {
	media = strings.ToLower(media)
	if strings.Contains(media, "max-") || strings.Contains(media, "<") {
		return false
	}
	return !strings.Contains(media, "print") || strings.Contains(media, "screen")
}

func (s *ruleSet) add(css string) {
	if strings.Contains(css, "/*") {
		css = cssComment().ReplaceAllString(css, " ")
	}
	css = strings.ReplaceAll(strings.ReplaceAll(css, "<!--", " "), "-->", " ")
	for {
		prelude, rest, found := strings.Cut(css, "{")
		if !found {
			return
		}
		prelude = strings.TrimSpace(prelude[strings.LastIndexAny(prelude, ";}")+1:])
		if strings.HasPrefix(prelude, "@media") && onScreen(prelude) || strings.HasPrefix(prelude, "@layer") {
			css = rest
			continue
		}
		var body string
		body, css = cutBlock(rest)
		if strings.HasPrefix(prelude, "@") {
			continue
		}
		if declared := parseDeclarations(withoutNestedRules(body)); len(declared) > 0 {
			for _, selector := range splitSelectors(prelude) {
				s.addRule(selector, declared)
			}
		}
	}
}

// withoutNestedRules leaves the declarations that are about a rule's own subject.
func withoutNestedRules(body string) string {
	var own strings.Builder
	for {
		before, inner, found := strings.Cut(body, "{")
		if !found {
			return own.String() + body
		}
		own.WriteString(before[:strings.LastIndexByte(before, ';')+1])
		_, body = cutBlock(inner)
	}
}

// splitSelectors cuts a list at its own commas, and not at those of :not(a, b).
func splitSelectors(list string) []string {
	var selectors []string
	start, depth := 0, 0
	for i := range len(list) {
		switch c := list[i]; {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth <= 0:
			selectors, start = append(selectors, list[start:i]), i+1
		}
	}
	return append(selectors, list[start:])
}

// cutBlock cuts at the brace that closes an open block.
func cutBlock(css string) (body, rest string) {
	depth := 1
	for i := range len(css) {
		switch css[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return css[:i], css[i+1:]
			}
		}
	}
	return css, ""
}

// addRule takes selectors made of tags, classes and ids. The others describe
// states, such as :hover, or are too rare to matter.
func (s *ruleSet) addRule(selector string, declared declarations) {
	if strings.Contains(selector, "[") {
		selector = scopeMark().ReplaceAllString(selector, "")
	}
	if strings.ContainsAny(selector, `[]:+~()\`) {
		return
	}
	r := &rule{order: s.count, declarations: declared}
	direct := false
	for step := range strings.FieldsSeq(strings.ReplaceAll(selector, ">", " > ")) {
		if step == ">" {
			direct = true
			continue
		}
		c := compound{direct: direct}
		for _, part := range compoundPart().FindAllString(step, -1) {
			switch part[0] {
			case '#':
				c.id, r.specificity = part[1:], r.specificity+1<<20
			case '.':
				c.classes, r.specificity = append(c.classes, part[1:]), r.specificity+1<<10
			case '*':
			default:
				c.tag, r.specificity = strings.ToLower(part), r.specificity+1
			}
		}
		r.selector, direct = append(r.selector, c), false
	}
	if len(r.selector) == 0 {
		return
	}
	subject := r.selector[len(r.selector)-1]
	key := subject.tag
	if subject.id != "" {
		key = "#" + subject.id
	} else if len(subject.classes) > 0 {
		key = "." + subject.classes[0]
	}
	if s.byKey == nil {
		s.byKey = map[string][]*rule{}
	}
	s.byKey[key] = append(s.byKey[key], r)
	s.count++
}

// cascade returns the declarations that apply to n.
func (p *page) cascade(n *node) declarations {
	var matched []*rule
	try := func(key string) {
		for _, r := range p.rules.byKey[key] {
			if p.err == nil && p.matches(r.selector, n) {
				matched = append(matched, r)
			}
		}
	}
	if p.rules.count > 0 {
		try("")
		try(n.tag)
		try("#" + n.attr("id"))
		for _, class := range n.classes {
			try("." + class)
		}
	}
	slices.SortFunc(matched, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
	})
	var all declarations
	for _, r := range matched {
		if p.spend(&p.stepsLeft, 4*len(r.declarations)) {
			all = all.with(r.declarations...)
		}
	}
	if inline := n.attr("style"); inline != "" {
		all = all.with(parseDeclarations(inline)...)
	}
	return all
}

func (p *page) matches(selector []compound, n *node) bool {
	last, rest := selector[len(selector)-1], selector[:len(selector)-1]
	if !p.spend(&p.stepsLeft, 1+len(last.classes)*len(n.classes)/8) || last.tag != "" && last.tag != n.tag || last.id != "" && last.id != n.attr("id") {
		return false
	}
	for _, class := range last.classes {
		if !slices.Contains(n.classes, class) {
			return false
		}
	}
	if len(rest) == 0 {
		return true
	}
	for above := n.parent; above != nil; above = above.parent {
		if p.matches(rest, above) {
			return true
		}
		if last.direct {
			break
		}
	}
	return false
}
