package region

import (
	"cmp"
	"kebiao/internal/notation"
	"slices"
	"strconv"
)

// renumber makes one count of each day's periods. Where the numbers begin again at 1 under a name, such
// as 晚自习, those rows keep the name. Where they do so with none, as in the afternoon, they are counted on.
func (a *axis) renumber() {
	for bands := a.bands; len(bands) > 0; {
		n := 1
		for n < len(bands) && bands[n].sameRun(bands[n-1]) {
			n++
		}
		a.renumberDay(slices.DeleteFunc(slices.Clone(bands[:n]), func(s *band) bool { return len(s.Periods.List) == 0 }))
		bands = bands[n:]
	}
}

func (a *axis) renumberDay(bands []*band) {
	offset, last := 0, 0
	// before is the last band that was counted, as it is printed.
	var before band
	for i := 0; i < len(bands); i++ {
		s := bands[i]
		printed := s.Periods.List
		restarts := printed[0] == 1 && last > 0 && (before.Periods.List[0] > 1 || before.Periods.List[0] == 1 && (s.Part != before.Part || s.Name != before.Name))
		// A table may have only some of the afternoon's periods, or none of the morning's.
		later := s.Part == "下午" && before.Part != s.Part && printed[0] < usualMorning(s) && (last == 0 && printed[0] <= 2 || printed[0] > 1 && printed[0] <= last)
		if n := namedRun(bands[i:], before.Periods.List); n > 0 && (restarts || i+n < len(bands) && bands[i+n].Periods.List[0] == 1) {
			nameRows(bands[i : i+n])
			i += n - 1
			continue
		}
		if restarts {
			offset, a.renumbered = last, true
		} else if later {
			offset, a.renumbered = max(last, usualMorning(s)), true
		}
		before = *s
		s.Name, s.Periods.List = "", make([]int, len(printed))
		for j, period := range printed {
			s.Periods.List[j] = min(period+offset, notation.MaxPeriod)
		}
		last = s.Periods.List[len(printed)-1]
	}
}

// usualMorning is how many periods, or blocks if the band counts those, most mornings have.
func usualMorning(s *band) int {
	if s.Periods.Blocks {
		return 2
	}
	return 4
}

// namedRun counts the first bands that are numbered from 1 under one name, or at noon. The name may stand
// beside the first alone, so the run goes on until a number follows on from the periods before it.
func namedRun(bands []*band, before []int) (n int) {
	first := bands[0]
	if first.Periods.List[0] != 1 || first.Name == "" && first.Part != "中午" {
		return 0
	}
	for n = 1; n < len(bands); n++ {
		s, above := bands[n], bands[n-1].Periods.List
		resumes := s.Name != first.Name && (s.Name != "" || len(before) == 0 || s.Periods.List[0] == before[len(before)-1]+1)
		if s.Periods.List[0] != above[len(above)-1]+1 || s.Part != first.Part || resumes {
			break
		}
	}
	return n
}

func nameRows(bands []*band) {
	name := cmp.Or(bands[0].Name, bands[0].Part)
	for _, s := range bands {
		if s.Name = name; len(bands) > 1 || name != s.Part {
			s.Name += strconv.Itoa(s.Periods.List[0])
		}
		s.Periods = notation.Periods{}
	}
}
