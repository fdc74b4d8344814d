package fuse

import (
	"encoding/binary"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers in onnx.proto.
const (
	modelGraph = 7

	graphNode, graphInitializer, graphOutput = 1, 5, 12

	nodeInput, nodeOutput, nodeOp, nodeAttribute = 1, 2, 4, 5

	attributeName, attributeFloat, attributeInt, attributeTensor, attributeInts, attributeType = 1, 2, 3, 5, 8, 20

	tensorDims, tensorType, tensorName, tensorRaw = 1, 2, 8, 9

	valueName = 1
)

// Values of attributeType and tensorType.
const (
	typeFloat = 1
	typeInt   = 2
)

// A message is an encoded protocol buffer.
type message []byte

// A field has its content without the length, and its whole encoding.
type field struct {
	number         protowire.Number
	content, whole []byte
}

// fields stops at a fault: a damaged model is for the runtime to report.
func (m message) fields(yield func(field) bool) {
	for len(m) > 0 {
		number, kind, length := protowire.ConsumeField(m)
		if length < 0 {
			return
		}
		_, _, tagLength := protowire.ConsumeTag(m)
		f := field{number, m[tagLength:length], m[:length]}
		if kind == protowire.BytesType {
			f.content, _ = protowire.ConsumeBytes(f.content)
		}
		if m = m[length:]; !yield(f) {
			return
		}
	}
}

func (m message) all(number protowire.Number) (contents []message) {
	for f := range m.fields {
		if f.number == number {
			contents = append(contents, f.content)
		}
	}
	return contents
}

func (m message) one(number protowire.Number) message {
	if all := m.all(number); all != nil {
		return all[0]
	}
	return nil
}

// ints takes both the packed and the repeated encoding.
func (m message) ints(number protowire.Number) (values []int) {
	for _, content := range m.all(number) {
		for value, n := protowire.ConsumeVarint(content); n > 0; value, n = protowire.ConsumeVarint(content) {
			values, content = append(values, int(value)), content[n:]
		}
	}
	return values
}

func (m message) with(number protowire.Number, content []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), content)
}

func (m message) withInt(number protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, number, protowire.VarintType), uint64(value))
}

func floatAttribute(name string, value float32) message {
	m := message{}.with(attributeName, []byte(name)).withInt(attributeType, typeFloat)
	return protowire.AppendFixed32(protowire.AppendTag(m, attributeFloat, protowire.Fixed32Type), math.Float32bits(value))
}

func intAttribute(name string, value int) message {
	return message{}.with(attributeName, []byte(name)).withInt(attributeType, typeInt).withInt(attributeInt, value)
}

// A node is an operation.
type node struct {
	op              string
	inputs, outputs []string
	attributes      []message
}

func parseNode(m message) *node {
	n := &node{op: string(m.one(nodeOp)), attributes: m.all(nodeAttribute)}
	for _, name := range m.all(nodeInput) {
		n.inputs = append(n.inputs, string(name))
	}
	for _, name := range m.all(nodeOutput) {
		n.outputs = append(n.outputs, string(name))
	}
	return n
}

func (n *node) encode() (m message) {
	for _, name := range n.inputs {
		m = m.with(nodeInput, []byte(name))
	}
	for _, name := range n.outputs {
		m = m.with(nodeOutput, []byte(name))
	}
	m = m.with(nodeOp, []byte(n.op))
	for _, attribute := range n.attributes {
		m = m.with(nodeAttribute, attribute)
	}
	return m
}

func (n *node) attribute(name string) message {
	if i := slices.IndexFunc(n.attributes, func(a message) bool { return string(a.one(attributeName)) == name }); i >= 0 {
		return n.attributes[i]
	}
	return nil
}

// A tensor is a constant of floats.
type tensor struct {
	dims   []int
	values []float32
}

func parseTensor(m message) (t tensor, ok bool) {
	raw := m.one(tensorRaw)
	if raw == nil || !slices.Equal(m.ints(tensorType), []int{typeFloat}) {
		return t, false
	}
	return tensor{m.ints(tensorDims), floats(raw)}, true
}

func floats(raw []byte) []float32 {
	values := make([]float32, len(raw)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return values
}

func (t tensor) encode(name string) (m message) {
	for _, dim := range t.dims {
		m = m.withInt(tensorDims, dim)
	}
	raw := make([]byte, 0, 4*len(t.values))
	for _, value := range t.values {
		raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(value))
	}
	return m.withInt(tensorType, typeFloat).with(tensorName, []byte(name)).with(tensorRaw, raw)
}
