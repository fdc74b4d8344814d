package xmltree

import (
	"encoding/xml"
	"iter"
	"math"
	"strconv"
	"strings"
)

// A Node is an element, or a stretch of text if Name is empty. The methods
// take a nil Node for an empty element, so that lookups can be chained.
type Node struct {
	Name     string
	Parent   *Node
	Children []*Node
	attrs    []xml.Attr
	text     string
}

// Child follows a path of names, taking the first match at each step.
func (n *Node) Child(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	for c := range n.All(path[0]) {
		return c.Child(path[1:]...)
	}
	return nil
}

// Nodes returns the children.
func (n *Node) Nodes() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// All yields the children of that name.
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, c := range n.Nodes() {
			if c.Name == name && !yield(c) {
				return
			}
		}
	}
}

// Descendants returns the outermost elements of that name at any depth. Of
// the alternatives that markup offers for one thing, it looks only at one.
func (n *Node) Descendants(name string) []*Node {
	var found []*Node
	for _, c := range n.Nodes() {
		if c.Name == name {
			found = append(found, c)
		} else {
			found = append(found, c.Chosen().Descendants(name)...)
		}
	}
	return found
}

// Find returns the first of Descendants, or nil.
func (n *Node) Find(name string) *Node {
	if found := n.Descendants(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Chosen returns the branch to read of an AlternateContent element, and any
// other node as it is.
func (n *Node) Chosen() *Node {
	if n.Name != "AlternateContent" {
		return n
	}
	if choice := n.Child("Choice"); len(choice.Nodes()) > 0 {
		return choice
	}
	return n.Child("Fallback")
}

// Text returns all the text inside the node.
func (n *Node) Text() string {
	switch {
	case n == nil:
		return ""
	case n.Name == "":
		return n.text
	}
	var b strings.Builder
	for _, c := range n.Children {
		b.WriteString(c.Text())
	}
	return b.String()
}

// Attr returns the value of an attribute, or "".
func (n *Node) Attr(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.Name.Local == name && a.Name.Space != "xmlns" {
				return a.Value
			}
		}
	}
	return ""
}

// Float returns the value of a numeric attribute, or otherwise.
func (n *Node) Float(name string, otherwise float64) float64 {
	v, err := strconv.ParseFloat(strings.TrimSpace(n.Attr(name)), 64)
	if err != nil || math.IsNaN(v) {
		return otherwise
	}
	// The bound leaves room to add a few values in a 32-bit int.
	return max(-1<<28, min(v, 1<<28))
}

// Int is Float for whole numbers.
func (n *Node) Int(name string, otherwise int) int { return int(n.Float(name, float64(otherwise))) }

// Flag reports whether an attribute is present and true.
func (n *Node) Flag(name string) bool {
	switch strings.ToLower(n.Attr(name)) {
	case "", "0", "false", "off", "f", "none":
		return false
	}
	return true
}

// On reports whether a switch such as <b/> or <b val="1"/> is present and on.
func (n *Node) On() bool { return n != nil && (n.Attr("val") == "" || n.Flag("val")) }
