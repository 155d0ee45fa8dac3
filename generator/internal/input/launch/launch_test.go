package launch

import (
	"fmt"
	"strings"
	"testing"
)

func TestRunsAreFound(t *testing.T) {
	const wrapper = "#!/bin/sh\n/opt/pdi/kitchen.sh -level=Basic -file=/srv/etl/$1.kjb \"$@\"\n"
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"spellings of an option": {
			map[string]string{"a.sh": "kitchen.sh -file=a.kjb\nsh ./pan.sh /file b.ktr\nkitchen.sh -file:'c d.kjb' && pan.sh --file e\\ f.ktr >> log 2>&1"},
			"a.sh:1 a.kjb; a.sh:2 b.ktr; a.sh:3 c d.kjb; a.sh:3 e f.ktr",
		},
		"repository": {map[string]string{"a.sh": "kitchen.sh -rep=r -dir=/sales -job=daily"}, "a.sh:1 /sales/daily"},
		"variables": {
			map[string]string{"a.sh": "export D=/srv\nK=$PDI/kitchen.sh\n\"$K\" \\\n -file=\"${D}/a.kjb\" \\\n \"-param:R=${R:-EU}\" -param:DAY=$(date +%F -d \"1 day ago\")"},
			"a.sh:3 /srv/a.kjb DAY=${?} R=EU",
		},
		"tool in an unset variable": {map[string]string{"a.sh": "$KITCHEN -file $ROOT/a.kjb"}, "a.sh:1 ${ROOT}/a.kjb"},
		"not run":                   {map[string]string{"a.sh": "# kitchen.sh -file=a.kjb\necho kitchen.sh -file=b.kjb\ntrue # pan.sh -file=c.ktr\njapan.sh -file=d.ktr"}, ""},
		"batch file": {
			map[string]string{"a.BAT": "@echo off\r\nREM Kitchen.bat /file:x.kjb\r\n:: Pan.bat /file:y.ktr\r\nset \"etl=D:\\my etl\"\r\n" +
				"call C:\\pdi\\Kitchen.bat ^\r\n /file:\"%ETL%\\a.kjb\" \"/param:R=EU\"\r\nPan /file:%~dp0b.ktr"},
			`a.BAT:5 D:\my etl\a.kjb R=EU; a.BAT:7 ${DP0}b.ktr`,
		},
		"PowerShell": {map[string]string{"a.ps1": "$job = 'D:\\a.kjb'\n& \"C:\\pdi\\Kitchen.bat\" `\n /file:$job"}, `a.ps1:2 D:\a.kjb`},
		"crontab, by the time of day": {
			map[string]string{"crontab": "MAILTO=ops\n0 14 * * mon-fri /srv/bin/run.sh late\n30 2 * * * etl bash -c 'cd /srv && ./run.sh early -param:R=EU'", "bin/run.sh": wrapper},
			"bin/run.sh:2 /srv/etl/early.kjb R=EU; bin/run.sh:2 /srv/etl/late.kjb",
		},
		"sourced settings": {map[string]string{"a.sh": ". ./env.sh\nkitchen.sh -file=$JOB", "env.sh": "JOB=a.kjb"}, "a.sh:2 a.kjb"},
		"output is kept":   {map[string]string{"a.sh": "OUT=$(kitchen.sh -file=a.kjb)"}, "a.sh:1 a.kjb"},
		"unknown target":   {map[string]string{"a.sh": `kitchen.sh "$@"`}, "a.sh:1 "},
		"the installation": {map[string]string{"pdi/kitchen.sh": `spoon.sh -main Kitchen "$@"`}, ""},
		"starts itself":    {map[string]string{"a.sh": "./b.sh", "b.sh": "./c.sh\npan.sh -file=a.ktr", "c.sh": "./b.sh"}, "b.sh:2 a.ktr"},
		"Compose":          {map[string]string{"docker-compose.yml": "    entrypoint: ./kitchen.sh\n    command: -file=/jobs/a.kjb"}, "docker-compose.yml:2 /jobs/a.kjb"},
	} {
		var got []string
		for _, script := range Find(c.files) {
			for _, run := range script.Runs {
				parameters := strings.NewReplacer("map[]", "", "map[", " ", "]", "", ":", "=").Replace(fmt.Sprint(run.Parameters))
				got = append(got, run.At.String()+" "+run.Target.String()+parameters)
			}
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("0 1 * * * X=${1:-a} bash -c './b.sh `x` $(pan.sh -file a)' ^\n%a:~1% \\")
	f.Fuzz(func(t *testing.T, text string) {
		for _, script := range Find(map[string]string{"a": text, "b.sh": text, "c.bat": text}) {
			if script.Runs[0].At.Line < 1 {
				t.Error("a run has no line")
			}
		}
	})
}
