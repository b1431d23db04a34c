package imports

import (
	"time"

	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	storedDayPattern  = pattern.Lazy(`^\d{4}-\d\d-\d\d`)
	numericDayPattern = pattern.Lazy(`^\d\d?[./-]\d\d?[./-]\d{4}$|^\d{4}[./-]\d\d?[./-]\d\d?$|^\d\d?/\d\d?/\d\d$`)
)

// normaliseExpiry spells a date in the one way that ends a decision. A condition
// in words stays as it is.
func (item *Item) normaliseExpiry() error {
	day, err := dates.ParseAbsolute(item.Expires, time.UTC)
	switch {
	case storedDayPattern().MatchString(item.Expires):
	case err == nil:
		item.Expires = day.Format(time.DateOnly)
	case numericDayPattern().MatchString(item.Expires):
		return err
	}
	return nil
}
