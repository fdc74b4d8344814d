package entity

import (
	"errors"

	"kebiao/internal/store"
)

// choices holds Book.Chosen under chosenTerm.
const choices store.Collection[string] = "choice"

const chosenTerm = "term"

// Load reads the book. Each kind is the collection of its name.
func Load(tx *store.Tx) (*Book, error) {
	b, err := LoadTerms(tx)
	return b, errors.Join(err, load[*Course](tx, b, CourseKind), load[*Exception](tx, b, ExceptionKind),
		load[*Task](tx, b, TaskKind), load[*Event](tx, b, EventKind))
}

// LoadTerms reads a book that has nothing else, and is not to be saved.
func LoadTerms(tx *store.Tx) (*Book, error) {
	b := &Book{}
	var err error
	b.Chosen, _, err = choices.Get(tx, chosenTerm)
	return b, errors.Join(err, load[*Term](tx, b, TermKind))
}

func load[T Entity](tx *store.Tx, b *Book, kind Kind) error {
	all, err := store.Collection[T](kind).All(tx)
	if err != nil {
		return err
	}
	for _, e := range all {
		b.add(e)
	}
	return nil
}

// Save writes what was put and deleted, which must have passed [Book.Check].
func (b *Book) Save(tx *store.Tx) error {
	for _, edit := range b.Edits() {
		var err error
		if e := edit.After; e != nil {
			err = store.Collection[Entity](e.Base().Kind).Put(tx, e.Base().ID, e)
		} else {
			err = store.Collection[Entity](edit.Before.Base().Kind).Delete(tx, edit.Before.Base().ID)
		}
		if err != nil {
			return err
		}
	}
	if b.Chosen == "" {
		return nil
	}
	return choices.Put(tx, chosenTerm, b.Chosen)
}
