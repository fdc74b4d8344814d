package brief

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/schedule"
)

func weatherToday(ctx context.Context, p *page) (Section, error) {
	return p.weather(ctx, message.BriefWeather, "today", p.day)
}

func weatherTomorrow(ctx context.Context, p *page) (Section, error) {
	return p.weather(ctx, message.BriefWeatherTomorrow, "tomorrow", p.day+1)
}

// weather shows the first lines that the user's command prints, without their colours.
func (p *page) weather(ctx context.Context, title message.Text, which string, day schedule.Date) (Section, error) {
	const maxLines = 5
	section := Section{Title: p.say(title)}
	if p.Weather == nil {
		return section, nil
	}
	command := *p.Weather
	command.Words = slices.Clone(command.Words)
	for i, word := range command.Words {
		command.Words[i] = strings.NewReplacer("{day}", which, "{date}", day.String()).Replace(word)
	}
	forecast, err := command.Output(ctx, "", "KEBIAO_DAY="+which, "KEBIAO_DATE="+day.String())
	for line := range strings.Lines(regexp.MustCompile(`\x1b\[[0-9;]*m`).ReplaceAllString(forecast, "")) {
		if line = OneLine(line); line != "" && len(section.Lines) < maxLines {
			section.add(line)
		}
	}
	return section, err
}
