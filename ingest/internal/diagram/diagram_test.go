package diagram

import (
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/xmltree"
	"kebiao/internal/testenv"
)

func TestLongTitleCostsLittle(t *testing.T) {
	chart := "<chartSpace><p>" + strings.Repeat("<t>abcdefgh</t>", 20_000) + "</p></chartSpace>"
	pkg, err := opc.Open(officetest.Zip(t, map[string]string{"chart.xml": chart}))
	if err != nil {
		t.Fatal(err)
	}
	graphic, err := xmltree.Parse(`<graphicData><chart id="r1"/></graphicData>`)
	if err != nil {
		t.Fatal(err)
	}
	var o document.Omission
	used := testenv.Allocated(func() { o, _ = Omission(graphic, pkg, opc.Links{{ID: "r1", Part: "chart.xml"}}) })
	if !strings.HasPrefix(o.Detail, "abcdefghabc") || len(o.Detail) > maxDetail {
		t.Errorf("got %d bytes: %.20q", len(o.Detail), o.Detail)
	}
	if used > 100*uint64(len(chart)) {
		t.Errorf("allocated %d bytes for %d", used, len(chart))
	}
}
