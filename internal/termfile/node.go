package termfile

import (
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/message"
)

// A reader takes in one value of the file. Walking the nodes, rather than
// decoding into a struct, keeps the line of each fault and stops YAML from
// making numbers and timestamps of what was typed.
type reader func(*yaml.Node) error

// A field is a key of a mapping and the reader of its value.
type field struct {
	key  string
	read reader
}

// at adds a node's line to an error that has none yet.
func at(node *yaml.Node, err error) error {
	if err == nil || errors.Is(err, message.AtLine.With(0, nil)) {
		return err
	}
	return message.AtLine.With(node.Line, err)
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func scalar(use func(string) error) reader {
	return func(node *yaml.Node) error {
		if node.Kind != yaml.ScalarNode {
			return at(node, message.WantValue.With())
		}
		return at(node, use(node.Value))
	}
}

func into[T any](target *T, parse func(string) (T, error)) reader {
	return scalar(func(text string) (err error) {
		*target, err = parse(text)
		return err
	})
}

// eachItem reads a list. A lone value counts as a list of one.
func eachItem(read reader) reader {
	return func(node *yaml.Node) error {
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		for _, item := range items {
			if err := at(item, read(resolve(item))); err != nil {
				return err
			}
		}
		return nil
	}
}

func eachPair(node *yaml.Node, use func(key string, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return at(node, message.WantMapping.With())
	}
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if seen[key.Value] {
			return at(key, message.RepeatedKey.With(key.Value))
		}
		seen[key.Value] = true
		if err := at(key, use(key.Value, resolve(node.Content[i+1]))); err != nil {
			return err
		}
	}
	return nil
}

func eachTextPair(use func(key, value string) error) reader {
	return func(node *yaml.Node) error {
		return eachPair(node, func(key string, value *yaml.Node) error {
			return scalar(func(text string) error { return use(key, text) })(value)
		})
	}
}

// readFields reads a mapping with known keys. A key with no value says nothing.
func readFields(node *yaml.Node, fields []field) error {
	return eachPair(node, func(key string, value *yaml.Node) error {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
		if i < 0 {
			var keys message.List
			for _, f := range fields {
				keys = append(keys, f.key)
			}
			return message.UnknownKey.With(key, keys)
		}
		if value.Tag == "!!null" {
			return nil
		}
		return fields[i].read(value)
	})
}
