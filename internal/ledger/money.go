package ledger

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"kebiao/internal/message"
)

// Fen is money, in hundredths of a yuan. Its JSON is a string of yuan, such as "-9.50".
type Fen int64

// mostFen bounds what is typed or read, so that no sum can overflow.
const mostFen Fen = 1e12 - 1

// String returns yuan with two decimals.
func (f Fen) String() string {
	sign := ""
	if f < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%d.%02d", sign, f.abs()/100, f.abs()%100)
}

func (f Fen) abs() Fen { return max(f, -f) }

// withSignOf gives a positive amount the direction of another.
func (f Fen) withSignOf(other Fen) Fen {
	if other < 0 {
		return -f
	}
	return f
}

// MarshalText implements encoding.TextMarshaler.
func (f Fen) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads what String returns.
func (f *Fen) UnmarshalText(text []byte) error {
	yuan, fen, _ := strings.Cut(string(text), ".")
	n, err := strconv.ParseInt(yuan+fen, 10, 64)
	if err != nil || len(fen) != 2 {
		return message.LedgerNotAmount.With(string(text))
	}
	*f = Fen(n)
	return nil
}

// Yuan is an amount as a person writes it: 9.5, ¥9.50 or 1,200元. In JSON it may also be a number.
type Yuan string

// UnmarshalJSON keeps a number's own digits.
func (y *Yuan) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, &number) == nil {
		*y = Yuan(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(y))
}

// A comma must part thousands, since 9,50 may mean either 9.50 or 950.
var amountPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?)¥? ?(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d\d?)0*)? ?[元块]?$`)
})

// Fen parses the amount, which may be negative.
func (y Yuan) Fen() (Fen, error) {
	// A Chinese keyboard gives 。 for the point.
	plain := strings.ReplaceAll(strings.TrimSpace(width.Fold.String(string(y))), "。", ".")
	parts := amountPattern().FindStringSubmatch(plain)
	if parts == nil {
		return 0, message.LedgerNotAmount.With(string(y))
	}
	n, err := strconv.ParseInt(parts[1]+strings.ReplaceAll(parts[2], ",", "")+(parts[3] + "00")[:2], 10, 64)
	if err != nil || Fen(n) > mostFen || Fen(n) < -mostFen {
		return 0, message.LedgerTooMuch.With(string(y), mostFen)
	}
	return Fen(n), nil
}

func (y Yuan) positive() (Fen, error) {
	f, err := y.Fen()
	if err == nil && f <= 0 {
		return 0, message.LedgerNotPositive.With(string(y))
	}
	return f, err
}

// A short exponent keeps the exact arithmetic small.
var numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?\d{1,30}(\.\d{1,60})?([eE][-+]?\d\d?)?$`) })

// fenInFile also takes 310.49999999999994, which a program that adds floats writes for 310.50.
func (y Yuan) fenInFile() (Fen, error) {
	f, err := y.Fen()
	if err == nil || !numberPattern().MatchString(string(y)) {
		return f, err
	}
	exact, _ := new(big.Rat).SetString(string(y))
	rounded := exact.FloatString(2)
	nearest, _ := new(big.Rat).SetString(rounded)
	if gap := nearest.Sub(nearest, exact); gap.Abs(gap).Cmp(big.NewRat(1, 1e6)) > 0 {
		return 0, err
	}
	return Yuan(rounded).Fen()
}
