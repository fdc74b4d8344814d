// Package fuse rewrites a model so that it computes the same numbers in fewer passes.
//
// The PP-OCR models follow each convolution with a scale, a shift, a hard swish
// spelled out in four steps, and another scale and shift. Each step is a pass
// over memory that the runtime cannot merge, and together they cost more than
// the convolutions do.
package fuse

import (
	"slices"
)

// Model returns an ONNX model with those steps folded into its convolutions.
// What does not fit the pattern is left as it is.
func Model(model []byte) []byte {
	out := make(message, 0, len(model)+len(model)/8)
	for f := range message(model).fields {
		if f.number == modelGraph {
			out = out.with(modelGraph, rewrite(f.content))
		} else {
			out = append(out, f.whole...)
		}
	}
	return out
}

// A graph is indexed by the names of its values.
type graph struct {
	// constants are as the model gave them; made are those of the rewritten convolutions.
	constants map[string]message
	made      map[string]tensor
	// users has nil for a use as the model's output.
	users  map[string][]*node
	folded map[*node]bool
}

func rewrite(encoded message) message {
	g := graph{map[string]message{}, map[string]tensor{}, map[string][]*node{}, map[*node]bool{}}
	var nodes, kept []*node
	out := make(message, 0, len(encoded)+len(encoded)/8)
	for f := range encoded.fields {
		if f.number == graphNode {
			nodes = append(nodes, g.index(parseNode(f.content)))
			continue
		}
		if f.number == graphOutput {
			name := string(message(f.content).one(valueName))
			g.users[name] = append(g.users[name], nil)
		}
		out = append(out, f.whole...)
	}
	for _, n := range nodes {
		if n.op == "Conv" {
			kept = append(kept, g.fuse(n)...)
		} else if !g.folded[n] {
			kept = append(kept, n)
		}
	}
	used := map[string]bool{}
	for _, n := range kept {
		for _, name := range n.inputs {
			if t, ok := g.made[name]; ok && !used[name] {
				out = out.with(graphInitializer, t.encode(name))
			}
			used[name] = true
		}
	}
	for _, n := range kept {
		if n.op != "Constant" || used[n.outputs[0]] {
			out = out.with(graphNode, n.encode())
		}
	}
	return out
}

func (g graph) index(n *node) *node {
	for _, name := range n.inputs {
		g.users[name] = append(g.users[name], n)
	}
	if n.op == "Constant" {
		g.constants[n.outputs[0]] = n.attribute("value").one(attributeTensor)
	}
	return n
}

// An affine is x*scale + shift.
type affine struct{ scale, shift float32 }

// fuse returns what stands for a convolution and the steps that follow it.
func (g graph) fuse(conv *node) []*node {
	weights, bias, ok := g.own(conv)
	if !ok {
		return []*node{conv}
	}
	before, value := g.takeAffine(conv.outputs[0])
	activated, ok := g.takeHardSwish(value)
	if !ok {
		before.applyTo(weights, bias)
		conv.outputs[0] = value
		return []*node{conv}
	}
	// A hard swish is x*hardSigmoid(x), so the scale after it can come before it too.
	after, last := g.takeAffine(activated)
	affine{before.scale * after.scale, before.shift * after.scale}.applyTo(weights, bias)
	x, channels := conv.outputs[0], len(bias.values)
	nodes := []*node{
		conv,
		g.perChannel(x, x+".unscaled", channels, affine{1 / after.scale, 0}),
		{"HardSigmoid", []string{x + ".unscaled"}, []string{x + ".gate"}, []message{floatAttribute("alpha", 1.0/6), floatAttribute("beta", 0.5)}},
	}
	if g.shiftInput(g.onlyUser(last, "Conv"), after.shift) {
		return append(nodes, &node{op: "Mul", inputs: []string{x, x + ".gate"}, outputs: []string{last}})
	}
	return append(nodes,
		&node{op: "Mul", inputs: []string{x, x + ".gate"}, outputs: []string{x + ".gated"}},
		g.perChannel(x+".gated", last, channels, affine{1, after.shift}))
}

// perChannel returns an affine step as a convolution. The runtime keeps channels
// in blocks from one convolution to the next, and merges a hard sigmoid into one;
// any other step would have it reorder the whole tensor twice.
func (g graph) perChannel(from, to string, channels int, a affine) *node {
	g.made[to+".weights"] = tensor{[]int{channels, 1, 1, 1}, slices.Repeat([]float32{a.scale}, channels)}
	g.made[to+".bias"] = tensor{[]int{channels}, slices.Repeat([]float32{a.shift}, channels)}
	return &node{"Conv", []string{from, to + ".weights", to + ".bias"}, []string{to}, []message{intAttribute("group", channels)}}
}

// own gives a convolution copies of its weights and bias, which may then be changed.
func (g graph) own(conv *node) (weights, bias tensor, ok bool) {
	if conv == nil || len(conv.inputs) != 3 {
		return weights, bias, false
	}
	if _, done := g.made[conv.inputs[1]]; !done {
		weights, hasWeights := parseTensor(g.constants[conv.inputs[1]])
		bias, hasBias := parseTensor(g.constants[conv.inputs[2]])
		if !hasWeights || !hasBias {
			return weights, bias, false
		}
		conv.inputs[1], conv.inputs[2] = conv.outputs[0]+".weights", conv.outputs[0]+".bias"
		g.made[conv.inputs[1]], g.made[conv.inputs[2]] = weights, bias
	}
	return g.made[conv.inputs[1]], g.made[conv.inputs[2]], true
}

func (a affine) applyTo(weights, bias tensor) {
	for i := range weights.values {
		weights.values[i] *= a.scale
	}
	for i := range bias.values {
		bias.values[i] = bias.values[i]*a.scale + a.shift
	}
}

// shiftInput makes a convolution act as if shift were added to its input. That
// cannot be done where it pads, since the padding would be shifted too.
func (g graph) shiftInput(conv *node, shift float32) bool {
	weights, bias, ok := g.own(conv)
	if !ok || conv.attribute("auto_pad") != nil ||
		slices.ContainsFunc(conv.attribute("pads").ints(attributeInts), func(pad int) bool { return pad != 0 }) {
		return false
	}
	perOutput := len(weights.values) / len(bias.values)
	for i, weight := range weights.values {
		bias.values[i/perOutput] += weight * shift
	}
	return true
}

func (g graph) onlyUser(value, op string) *node {
	if users := g.users[value]; len(users) == 1 && users[0] != nil && users[0].op == op {
		return users[0]
	}
	return nil
}

func (g graph) scalar(name string) (float32, bool) {
	if t, ok := parseTensor(g.constants[name]); ok && len(t.values) == 1 {
		return t.values[0], true
	}
	return 0, false
}

// operand returns the one number that an Add or a Mul combines a value with.
func (g graph) operand(n *node) (float32, bool) {
	if n == nil {
		return 0, false
	}
	if number, ok := g.scalar(n.inputs[0]); ok {
		return number, true
	}
	return g.scalar(n.inputs[1])
}

// takeAffine folds a scale and a shift of a value, and returns the name of their result.
func (g graph) takeAffine(value string) (a affine, result string) {
	a.scale = 1
	mul := g.onlyUser(value, "Mul")
	if scale, ok := g.operand(mul); ok && scale != 0 {
		a.scale, value, g.folded[mul] = scale, mul.outputs[0], true
	}
	add := g.onlyUser(value, "Add")
	if shift, ok := g.operand(add); ok {
		a.shift, value, g.folded[add] = shift, add.outputs[0], true
	}
	return a, value
}

// takeHardSwish folds x*clip(x+3, 0, 6)/6, and returns the name of its result.
func (g graph) takeHardSwish(x string) (result string, ok bool) {
	users := g.users[x]
	if len(users) != 2 || slices.Contains(users, nil) || users[0].op != "Add" {
		return "", false
	}
	add, mul := users[0], users[1]
	clip, div := g.onlyUser(add.outputs[0], "Clip"), g.onlyUser(mul.outputs[0], "Div")
	if clip == nil || div == nil || g.onlyUser(clip.outputs[0], "Mul") != mul {
		return "", false
	}
	offset, _ := g.operand(add)
	divisor, _ := g.scalar(div.inputs[1])
	if offset != 3 || divisor != 6 || !slices.Equal(g.limits(clip), []float32{0, 6}) {
		return "", false
	}
	g.folded[add], g.folded[clip], g.folded[mul], g.folded[div] = true, true, true, true
	return div.outputs[0], true
}

// limits returns a Clip's two bounds, which are attributes before opset 11 and inputs since.
func (g graph) limits(clip *node) []float32 {
	bounds := floats(slices.Concat(clip.attribute("min").one(attributeFloat), clip.attribute("max").one(attributeFloat)))
	for _, name := range clip.inputs[1:] {
		if bound, ok := g.scalar(name); ok {
			bounds = append(bounds, bound)
		}
	}
	return bounds
}
