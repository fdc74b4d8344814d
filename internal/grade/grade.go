// Package grade keeps a mark, a rating and a comment for each saved course,
// and averages a term's marks by credits.
//
// The jsonschema tags are the descriptions that MCP clients read.
package grade

import (
	"cmp"
	"context"
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A Grade is what the user has recorded of a course.
type Grade struct {
	Mark string `json:"mark,omitempty"`
	// Score is what the mark counts as in the average, or nil if it does not count.
	Score   *float64 `json:"score,omitempty"`
	Rating  int      `json:"rating,omitempty"`
	Comment string   `json:"comment,omitempty"`
}

// grades are kept under the IDs of their courses.
const grades store.Collection[Grade] = "grade"

// TopRating is the best that a course can be rated.
const TopRating = 5

// A Mark is a mark as a person writes it. In JSON it may be a number.
type Mark string

// UnmarshalJSON keeps a number's own digits.
func (m *Mark) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(m)) == nil {
		return nil
	}
	return json.Unmarshal(data, (*json.Number)(m))
}

// A Change sets the fields that it gives, and leaves the others as they are.
type Change struct {
	Course  string   `json:"course" jsonschema:"课程的 ID、名称或名称的一部分"`
	Mark    Mark     `json:"mark,omitempty" jsonschema:"百分制分数，或等级：优秀、良好、中等、及格、不及格，A+ 到 F，通过、不通过、免修、缓考、缺考"`
	Score   *float64 `json:"score,omitempty" jsonschema:"学校把这个成绩折算成多少分（0 到 100）；与 mark 同填时，mark 可以是任意写法"`
	Rating  int      `json:"rating,omitempty" jsonschema:"用户对课程的评分，1 到 5"`
	Comment *string  `json:"comment,omitempty" jsonschema:"用户对课程的评价"`
	Credits *float64 `json:"credits,omitempty" jsonschema:"学分，保存到课程上"`
	Clear   bool     `json:"clear,omitempty" jsonschema:"先清除这门课已有的成绩、评分和评价"`
}

// A Course is one line of a Transcript.
type Course struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Credits *float64 `json:"credits"`
	Grade
}

// A Transcript is the marks of a term.
type Transcript struct {
	Term    string   `json:"term"`
	Courses []Course `json:"courses"`
	// Average has two decimals. It is nil until a course has both a score and some credits.
	Average *float64 `json:"average"`
	// Counted and Credits are the courses in the average.
	Counted int     `json:"counted"`
	Credits float64 `json:"credits"`
	// A course may lack both a mark and credits. Unscored ones have a mark such as 通过.
	LackMark    int      `json:"lackMark"`
	LackCredits int      `json:"lackCredits"`
	Unscored    int      `json:"unscored"`
	Warnings    []string `json:"warnings,omitempty"`
}

// Apply saves all the changes or none, and returns the transcript of the term, which for no name is the current one.
func Apply(ctx context.Context, s *store.Store, r store.Request, language message.Language, termName string, changes ...Change) (store.Outcome[Transcript], error) {
	return store.Write(ctx, s, r, func(tx *store.Tx) (Transcript, error) {
		var warnings []string
		for _, change := range changes {
			warning, err := change.save(tx, termName, r.Now)
			if err != nil {
				return Transcript{}, err
			} else if warning != nil {
				warnings = append(warnings, warning.In(language))
			}
		}
		t, err := transcript(tx, termName, r.Now)
		t.Warnings = warnings
		return t, err
	})
}

func (c Change) save(tx *store.Tx, termName string, now time.Time) (warning message.Localized, err error) {
	studies, err := agenda.LoadBegunStudies(tx, termName, schedule.DateOf(now))
	if err != nil {
		return nil, err
	}
	course, err := agenda.Named(studies.Courses, c.Course)
	if err != nil {
		return nil, err
	}
	g, _, err := grades.Get(tx, course.ID)
	if err != nil {
		return nil, err
	}
	if g, err = c.applyTo(g); err != nil {
		return nil, message.About.With(course.Title, err)
	}
	// Grade points go up to 5.
	if c.Mark != "" && c.Score == nil && g.Score != nil && 0 < *g.Score && *g.Score <= 5 {
		warning = message.GradeLooksLikePoints.With(course.Title, g.Mark)
	}
	if err := c.saveCredits(tx, studies.Book, course); err != nil {
		return nil, err
	} else if g == (Grade{}) {
		return nil, grades.Delete(tx, course.ID)
	}
	return warning, grades.Put(tx, course.ID, g)
}

func (c Change) applyTo(g Grade) (_ Grade, err error) {
	if c.Clear {
		g = Grade{}
	}
	if fault := cmp.Or(entity.Within("rating", cmp.Or(c.Rating, 1), 1, TopRating), entity.Within("score", *cmp.Or(c.Score, new(0.0)), 0, fullMarks)); fault != nil {
		return g, fault
	}
	if c.Mark != "" {
		if g.Mark, g.Score, err = readMark(string(c.Mark)); err != nil && c.Score == nil {
			return g, err
		}
		g.Mark = cmp.Or(g.Mark, strings.TrimSpace(string(c.Mark)))
	}
	if c.Score != nil {
		g.Mark, g.Score = cmp.Or(g.Mark, Number(*c.Score)), c.Score
	}
	g.Rating, g.Comment = cmp.Or(c.Rating, g.Rating), *cmp.Or(c.Comment, &g.Comment)
	return g, nil
}

func (c Change) saveCredits(tx *store.Tx, book *entity.Book, course *entity.Course) error {
	if c.Credits == nil {
		return nil
	}
	course = entity.Copy(course)
	course.Credits = c.Credits
	book.Put(course)
	if _, fault := book.Check(); fault != nil {
		return fault
	}
	return book.Save(tx)
}

// Number writes a score or credits with no needless digits.
func Number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func transcript(tx *store.Tx, termName string, now time.Time) (Transcript, error) {
	studies, err := agenda.LoadBegunStudies(tx, termName, schedule.DateOf(now))
	if err != nil {
		return Transcript{}, err
	}
	t := Transcript{Term: studies.Term.Title, Courses: []Course{}}
	for _, c := range studies.Courses {
		g, _, err := grades.Get(tx, c.ID)
		if err != nil {
			return t, err
		}
		t.Courses = append(t.Courses, Course{c.ID, c.Title, c.Credits, g})
	}
	t.average()
	return t, nil
}

// average works in decimals, so that 85.005 rounds up as it does on paper.
func (t *Transcript) average() {
	exact := func(n *float64) *big.Rat {
		decimal, _ := new(big.Rat).SetString(Number(*n))
		return decimal
	}
	var points, credits big.Rat
	for _, c := range t.Courses {
		if c.Credits == nil {
			t.LackCredits++
		}
		switch {
		case c.Mark == "":
			t.LackMark++
		case c.Score == nil:
			t.Unscored++
		case c.Credits != nil:
			t.Counted++
			points.Add(&points, new(big.Rat).Mul(exact(c.Score), exact(c.Credits)))
			credits.Add(&credits, exact(c.Credits))
		}
	}
	if t.Credits, _ = credits.Float64(); t.Credits > 0 {
		rounded, _ := strconv.ParseFloat(points.Quo(&points, &credits).FloatString(2), 64)
		t.Average = &rounded
	}
}
