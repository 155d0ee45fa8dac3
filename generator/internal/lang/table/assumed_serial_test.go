package table_test

import (
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/internal/lang/table"
)

func TestNamesKey(t *testing.T) {
	for pair, want := range map[string]bool{
		"orders id": true, "orders order_id": true, "Orders OrderID": true, "dim_study_level sk_study": true, "indicadores id_indicador": true,
		"order_lines order_id": false, "orders customer_id": false, "orders order_date": false, "orders paid": false,
	} {
		if name, column, _ := strings.Cut(pair, " "); table.NamesKey(name, column) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}
