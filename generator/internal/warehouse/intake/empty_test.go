package intake

import (
	"slices"
	"strings"
	"testing"

	k "github.com/ekos-gen/ekos-gen/generator/internal/testing/kettletest"
	"github.com/ekos-gen/ekos-gen/generator/internal/translate/link"
)

func (s *site) landEmpty(want ...string) {
	s.t.Helper()
	var created []string
	s.must(s.LandEmpty(s.t.Context(), []string{"p"}, func(feed string) { created = append(created, feed) }))
	if !slices.Equal(created, want) {
		s.t.Fatalf("created %q, want %q", created, want)
	}
}

func TestAnEmptyFeedGivesWayToTheFirstDelivery(t *testing.T) {
	s := newSite(t, "")
	s.deliver("F1.csv", "nut,1")
	s.landEmpty(feedName)
	s.wantRows(link.Idle)
	s.intake(Landed)
	s.landEmpty()
	s.wantRows(link.Landed, "nut|1")
}

func TestAnEmptyFeedHidesNoFault(t *testing.T) {
	s := newSite(t, "")
	s.put("in/go", "")
	s.intake(Missing + "!")
	s.landEmpty()
	s.wantRows(string(Missing))

	s.deliver("F1.csv", "nut,1")
	s.intake(Landed)
	s.tables[link.BatchesName("p")] = nil // As an intake that is stopped leaves it.
	s.landEmpty()
	s.wantRows("", "nut|1")
}

func TestEmptyFeedsHaveTheAnswersWithWhichTheJobDoesNotFail(t *testing.T) {
	s := newSite(t, "")
	job := k.Job(k.OnFile("ready", "FILE_EXISTS", k.Here+"go"), k.OnFile("locked", "FILE_EXISTS", k.Here+"lock"),
		k.Node{Name: "stop", Type: "ABORT"}, k.Run("load.ktr").After("locked"))
	before, after, _ := strings.Cut(job, "<to>load.ktr</to>")
	s.put("job.kjb", before+"<to>load.ktr</to>"+strings.Replace(after, "<evaluation>Y", "<evaluation>N", 1))
	s.configure("{name: p, path: .}")
	s.landEmpty(feedName)
	got, err := s.published(t.Context(), link.BatchesName("p"))
	s.must(err)
	if got["p__job__ready"].state != link.Passed || got["p__job__locked"].state != link.Failed {
		t.Errorf("got %v", got)
	}
}
