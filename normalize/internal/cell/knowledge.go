package cell

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// knowledge is what the cells of one file have taught about it.
type knowledge struct {
	orders map[int]*fieldOrder
	habits map[int]*habits
	// words holds the cells in which each text was given each role.
	words map[word]*sightings
	// sorted lists the words by role and key.
	sorted []word
	// names holds the texts that are labelled as names, or are all that a cell holds.
	names map[string]bool
	// bare counts the numbers with no unit that were given each role, in so many cells.
	bare  [lexicon.Roles]int
	cells int
	// codeLength is the median length of the codes, or 0.
	codeLength int
}

type word struct {
	key  string
	role lexicon.Role
}

func (w word) compare(other word) int {
	return cmp.Or(cmp.Compare(w.role, other.role), strings.Compare(w.key, other.key))
}

type sightings struct {
	first *Cell
	// elsewhere is set once a second cell agrees, or a label vouches for the role.
	elsewhere bool
}

// fieldOrder counts which role follows which. NoRole stands for a lesson's start and end.
type fieldOrder struct {
	counts [lexicon.Roles][lexicon.Roles]float64
	costs  [lexicon.Roles][lexicon.Roles]float64
	// loose is set where some two fields come in either order, as in a table typed by hand.
	loose bool
}

func learn(cells []*Cell) *knowledge {
	k := &knowledge{orders: map[int]*fieldOrder{}, habits: map[int]*habits{}, words: map[word]*sightings{}, names: map[string]bool{}, cells: len(cells)}
	var codeLengths []int
	for _, c := range cells {
		if k.orders[c.Style] == nil {
			k.orders[c.Style], k.habits[c.Style] = &fieldOrder{}, &habits{}
		}
		k.habits[c.Style].count(c)
		k.orders[c.Style].count(c.fields)
		for _, f := range c.fields {
			sure := c.atoms[f.first].role != lexicon.NoRole
			if f.role == lexicon.Code {
				codeLengths = append(codeLengths, c.atoms[f.end-1].end-c.atoms[f.first].start)
			}
			if c.isBareNumber(&f) {
				k.bare[f.role]++
			}
			if f.role == lexicon.Name && (sure || len(c.fields) == 1) {
				k.names[f.key] = true
			}
			// Equal texts wrap alike, so an edge that was guessed at a wrap would only confirm itself.
			guessed := !sure && (c.isGuessedEdge(f.first) || c.isGuessedEdge(f.end))
			if f.role > lexicon.Classes || f.cost > 2 && !sure || guessed {
				continue
			}
			k.sight(word{f.key, f.role}, c, sure)
			if f.pattern != "" {
				k.sight(word{f.pattern, f.role}, c, sure)
			}
		}
	}
	for _, order := range k.orders {
		order.price()
	}
	if slices.Sort(codeLengths); len(codeLengths) > 0 {
		k.codeLength = codeLengths[len(codeLengths)/2]
	}
	k.sorted = slices.SortedFunc(maps.Keys(k.words), word.compare)
	return k
}

func (k *knowledge) sight(w word, c *Cell, sure bool) {
	if k.words[w] == nil {
		k.words[w] = &sightings{first: c}
	}
	s := k.words[w]
	s.elsewhere = s.elsewhere || sure || s.first != c
}

func (k *knowledge) seen(w word, c *Cell) bool {
	s := k.words[w]
	return s != nil && (s.elsewhere || s.first != c)
}

// patternOf reduces a room or a class to what it shares with its neighbours: 东楼201 and 东楼315 are both 东楼###.
func patternOf(key string) string {
	pattern := strings.Map(func(r rune) rune {
		if notation.IsDigit(r) {
			return '#'
		}
		return r
	}, key)
	if pattern == key {
		return ""
	}
	return pattern
}

const mostFamiliar = 2.4

// familiarity rewards a field whose text has that role in another cell. A
// cell's own vote does not count, or a mistake would confirm itself.
func (k *knowledge) familiarity(f *field, c *Cell) float64 {
	if f.role > lexicon.Classes || f.cost > 7 {
		return 0
	}
	// A long match is better evidence than several short ones.
	length := 0.5 * float64(min(f.end-f.first-1, 3))
	switch {
	case f.role == lexicon.Teacher && k.names[f.key] && len(c.atoms) > 1:
		return 1
	case k.seen(word{f.key, f.role}, c):
		return -0.9 - length
	case f.pattern != "" && k.seen(word{f.pattern, f.role}, c):
		return -0.7 - length
	}
	return 0
}

// count adds the votes of one cell. A field that fits its role badly casts a weak vote.
func (o *fieldOrder) count(fields []field) {
	last, lastWeight := lexicon.NoRole, 1.0
	for _, f := range fields {
		if f.opens && last != lexicon.NoRole {
			o.counts[last][lexicon.NoRole] += lastWeight
			last, lastWeight = lexicon.NoRole, 1
		}
		if f.role == lexicon.Ignored {
			continue
		}
		weight := 1.0
		if f.cost > 0.5 {
			weight = 0.3
		}
		o.counts[orderClass(last)][orderClass(f.role)] += min(weight, lastWeight)
		last, lastWeight = orderClass(f.role), weight
	}
	if last != lexicon.NoRole {
		o.counts[last][lexicon.NoRole] += lastWeight
	}
}

// orderClass treats roles that take the same place in a cell as one.
func orderClass(role lexicon.Role) lexicon.Role {
	if role == lexicon.Parity {
		return lexicon.Weeks
	}
	return role
}

// price makes the commonest successor of each role free, and the others dearer the rarer they are.
func (o *fieldOrder) price() {
	const smoothing, weight, ceiling, unseen = 1.0, 0.9, 2.6, 0.4
	for from, counts := range o.counts {
		most := 0.0
		for _, n := range counts {
			most = max(most, n)
		}
		for to, n := range counts {
			o.loose = o.loose || from != to && min(from, to) != int(lexicon.NoRole) && min(n, o.counts[to][from]) >= 1 && n+o.counts[to][from] > 2
			switch {
			case most == 0:
				o.costs[from][to] = unseen
			case n < most:
				o.costs[from][to] = min(weight*math.Log((most+smoothing)/(n+smoothing)), ceiling)
			}
		}
	}
}

// strictness says how much a break with the file's habits speaks against a reading.
func (o *fieldOrder) strictness() float64 {
	if o == nil || o.loose {
		return 0
	}
	return 0.6
}

// orderCost prices one role after another. Before anything is learned, a lesson is expected to begin
// with its name, or with its day if running text begins with one.
func (d *decoder) orderCost(from, to lexicon.Role) float64 {
	switch {
	case from == lexicon.NoRole && to == lexicon.NoRole:
	case d.order != nil:
		return d.order.costs[orderClass(from)][orderClass(to)]
	case from != lexicon.NoRole:
	case d.Mode == Prose && d.atoms[0].role == lexicon.Day:
		if to != lexicon.Day && to != lexicon.Periods {
			return 0.6
		}
	case to != lexicon.Name:
		return 0.6
	}
	return 0
}
