package compare

import (
	"fmt"
	"testing"
)

func TestHowFarAnEditIsAboutItsLine(t *testing.T) {
	const call = "result = send_request(client, payload, 30)"
	sweep := func(old, current string) (files []string) {
		for i := range FewFiles + 1 {
			files = append(files, fmt.Sprintf("file%d.py", i), old, current)
		}
		return files
	}
	for _, c := range []struct {
		name  string
		files []string
		want  Edit
	}{
		{"a value", []string{"a.py", call, "result = send_request(client, payload, 47)"}, OfValues},
		{"a value everywhere", sweep(call, "result = send_request(client, payload, 47)"), OfValues},
		{"disabled", []string{"a.py", call, "# " + call}, OfValues},
		{"an argument", []string{"a.py", call, "result = send_request(client, payload, 30, context)"}, OfNames},
		{"an argument everywhere", sweep(call, "result = send_request(client, payload, 30, context)"), OfMany},
		{"a date's format", []string{"a.py", `day = order.placed.strftime("%Y-%m-%d")`, `day = order.placed.strftime("%Y-%d-%m")`}, OfValues},
		{"quotes", []string{"a.py", "mode = open_file(path, 'append')", `mode = open_file(path, "append")`}, OfStyle},
	} {
		p := patchOf(c.files...)
		own, err := p.After(c.files[0])
		if err != nil {
			t.Fatal(err)
		}
		move := Move{Old: own.Old, New: own.New, Line: 1, Link: Link{From: 1, To: 1, Edited: true}}
		if got, err := p.Edit(move, move); got != c.want || err != nil {
			t.Errorf("%s: the edit is %d, %v; want %d", c.name, got, err, c.want)
		}
	}
}

func TestAVariableThatComesOrGoesIsStyle(t *testing.T) {
	const (
		plain = "import gateway\nreply = gateway.send(order.card, 30)"
		named = "card = order.card\nreply = gateway.send(card, 30)"
	)
	for _, c := range []struct {
		name, old, current string
		want               Edit
	}{
		{"extracted", plain, named, OfStyle},
		{"inlined", named, plain, OfStyle},
		{"a constant", plain, "WINDOW = 30\nreply = gateway.send(order.card, WINDOW)", OfStyle},
		{"a constant of another value", plain, "WINDOW = 47\nreply = gateway.send(order.card, WINDOW)", OfValues},
		{"another card", plain, "card = shop.card\nreply = gateway.send(card, 30)", OfNames},
		{"beside a new clause", "import shop\nok = (is_paid and is_sent)", "ok = (is_paid and is_new\n    and is_sent)", OfStyle},
		{"less a clause", "import shop\nok = (is_paid and is_sent)", "import shop\nok = (is_paid)", OfNames},
	} {
		p := patchOf("a.py", c.old, c.current)
		own, err := p.After("a.py")
		if err != nil {
			t.Fatal(err)
		}
		move := Move{Old: own.Old, New: own.New, Line: 2, Link: Link{From: 2, To: 2, Edited: true}}
		if got, err := p.Edit(move, move); got != c.want || err != nil {
			t.Errorf("%s: the edit is %d, %v; want %d", c.name, got, err, c.want)
		}
	}
}
