package termfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// version is the one that Write writes and the newest that Parse reads.
const version = 1

// Parse reads a term file. An unknown or repeated key is an error, since it is
// most likely a correction that would otherwise be lost.
func Parse(data []byte) (Settings, error) {
	root, err := decode(data)
	if err != nil {
		return Settings{}, err
	}
	if err := checkVersion(root); err != nil {
		return Settings{}, err
	}
	var s Settings
	var breaks []schedule.Period
	err = readFields(root, []field{
		{"version", func(*yaml.Node) error { return nil }},
		{"start", into(&s.Start, ParseDate)},
		{"weeks", into(&s.Weeks, ParseWeek)},
		{"sunday_first", into(&s.SundayFirst, parseBool)},
		{"holidays", into(&s.Holidays, parseHolidays)},
		{"off", eachItem(scalar(s.AddOff))},
		{"makeup", eachTextPair(s.AddMakeup)},
		{"bells", readBells(&s.Bells.Periods)},
		{"breaks", eachItem(eachTextPair(func(name, times string) error {
			span, err := parseSpan(times)
			breaks = append(breaks, schedule.Period{Name: name, Break: true, Span: span})
			return err
		}))},
		{"switches", eachItem(s.readSwitch)},
		{"switch_dates_assumed", scalar(s.readAssumed)},
		{"rooms", eachTextPair(s.addRoom)},
	})
	if err != nil {
		return Settings{}, err
	}
	s.Bells.Periods = append(s.Bells.Periods, breaks...)
	SortPeriods(s.Bells.Periods)
	return s, nil
}

func decode(data []byte) (*yaml.Node, error) {
	// The parser knows UTF-16 by its mark, but not the GBK that an editor on Windows may save.
	if !utf8.Valid(data) && !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
		if text, err := simplifiedchinese.GB18030.NewDecoder().Bytes(data); err == nil {
			data = text
		}
	}
	var first, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, message.NoVersion.With(version)
	} else if err != nil {
		return nil, syntaxError(err)
	}
	if err := decoder.Decode(&second); err == nil {
		return nil, at(&second, message.SecondDocument.With())
	} else if !errors.Is(err, io.EOF) {
		return nil, syntaxError(err)
	}
	return first.Content[0], nil
}

// syntaxError rewords the parser's "yaml: line 3: …".
func syntaxError(err error) error {
	detail := strings.TrimPrefix(err.Error(), "yaml: ")
	place, rest, _ := strings.Cut(detail, ": ")
	if line, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
		return message.AtLine.With(line, message.NotYAML.With(rest))
	}
	return message.NotYAML.With(detail)
}

// checkVersion comes before the other keys, which a newer version may have added to.
func checkVersion(root *yaml.Node) error {
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		if key, value := root.Content[i], root.Content[i+1]; key.Value == "version" {
			if value.Value != strconv.Itoa(version) {
				return at(value, message.OtherVersion.With(value.Value, version))
			}
			return nil
		}
	}
	return message.NoVersion.With(version)
}

func (s *Settings) readSwitch(node *yaml.Node) error {
	var w schedule.BellSwitch
	err := readFields(node, []field{
		{"name", into(&w.Name, parseText)},
		{"from", into(&w.From, ParseDate)},
		{"until", into(&w.Until, ParseDate)},
		{"season", into(&w.Season, parseSeason)},
		{"days", eachItem(scalar(func(text string) error {
			day, ok := notation.ParseWeekday(text)
			if !ok {
				return message.NotWeekday.With(text)
			}
			w.Days = append(w.Days, schedule.Weekday(day))
			return nil
		}))},
		{"building", into(&w.Building, parseText)},
		{"bells", readBells(&w.Periods)},
	})
	switch {
	case err != nil:
		return err
	case len(w.Periods) == 0, w.From == 0 && w.Until == 0 && w.Season == (schedule.Season{}) && w.Days == nil && w.Building == "":
		return message.IncompleteSwitch.With()
	case w.Until != 0 && w.Until < w.From:
		return message.UntilBeforeFrom.With()
	}
	s.Bells.Switches = append(s.Bells.Switches, w)
	return nil
}

// readBells reads a mapping from periods to times, or a list as --bells takes it.
func readBells(periods *[]schedule.Period) reader {
	return func(node *yaml.Node) error {
		if node.Kind == yaml.ScalarNode {
			return into(periods, ParseBellList)(node)
		}
		add := func(label, times string) error {
			p, err := parsePeriod(label, times)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(*periods, func(other schedule.Period) bool { return other.Label() == p.Label() }) {
				return message.RepeatedKey.With(label)
			}
			*periods = append(*periods, p)
			SortPeriods(*periods)
			return checkOrder(*periods)
		}
		if node.Kind == yaml.SequenceNode {
			return eachItem(scalar(func(times string) error { return add(strconv.Itoa(len(*periods)+1), times) }))(node)
		}
		return eachTextPair(add)(node)
	}
}

func parsePeriod(label, times string) (p schedule.Period, err error) {
	numbers, numbered := notation.ParsePeriods(label)
	switch folded := notation.Fold(label); {
	case numbered && len(numbers.List) == 1 && !numbers.Blocks:
		p.Number = numbers.List[0]
	case numbered || len(folded) == 0 || notation.IsDigit(folded[0]):
		return p, message.NotPeriod.With(label)
	default:
		p.Name = label
	}
	p.Span, err = parseSpan(times)
	return p, err
}

func (s *Settings) readAssumed(text string) error {
	assumed, err := parseBool(text)
	if err == nil && *assumed {
		s.BellReview = []schedule.ReviewItem{{Kind: schedule.Assumption, Code: CodeBellSeason,
			Message: message.SwitchDatesAssumed.In(message.Chinese)}}
	}
	return err
}

func (s *Settings) addRoom(short, full string) error {
	if short == "" || full == "" {
		return message.EmptyAlias.With()
	}
	if s.Rooms == nil {
		s.Rooms = map[string]string{}
	}
	s.Rooms[short] = full
	return nil
}

func parseText(text string) (string, error) { return text, nil }

func parseBool(text string) (*bool, error) {
	value := strings.EqualFold(text, "true")
	if !value && !strings.EqualFold(text, "false") {
		return nil, message.NotOneOf.With(text, message.List{"true", "false"})
	}
	return &value, nil
}

func parseHolidays(text string) (schedule.Holidays, error) {
	sets := message.List{string(schedule.MainlandHolidays), string(schedule.NoHolidays)}
	if !slices.Contains(sets, text) {
		return "", message.NotOneOf.With(text, sets)
	}
	return schedule.Holidays(text), nil
}

func parseSeason(text string) (season schedule.Season, err error) {
	if season.UnmarshalText([]byte(text)) != nil {
		err = message.NotSeason.With(text)
	}
	return season, err
}
